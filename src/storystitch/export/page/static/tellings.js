// Hiding a telling, and fitting those that are left to the width of the window.

import { all, byId, data, one, recall, store, tellingOf } from "./base.js";
import { retell } from "./retelling.js";
import { markPending } from "./review.js";
import { forgetSearchedText, search } from "./search.js";

const NARROWEST_COLUMN = 190;
const hidingKey = `storystitch hidden ${JSON.stringify(document.title)}`;
let [hiddenNames = []] = recall(hidingKey);

export const tellingsMenu = byId("tellings");
export const hiddenTellings = new Set();
export const showing = (side) => !hiddenTellings.has(tellingOf(side));

// What an element needs is some groups of tellings: see `needs` in numbering.py.
const needsOf = ({ dataset }) =>
  (dataset.needs ?? dataset.telling).split("|").map((group) => group.split(" ").map(Number));

function stands(node) {
  const groups = needsOf(node);
  const left = groups.filter((group) => group.some((n) => !hiddenTellings.has(n)));
  return left.length >= Math.min(groups.length, 2);
}

function applyHiding() {
  hiddenNames = all("input:not(:checked)", tellingsMenu).map((box) => data.tellings[box.value].name);
  store(hidingKey, hiddenNames);
  drawTellings();
}

export function drawTellings() {
  hiddenTellings.clear();
  for (const [n, box] of all("input", tellingsMenu).entries()) {
    box.checked = !hiddenNames.includes(data.tellings[n].name);
    if (!box.checked) hiddenTellings.add(n);
  }
  one("small", tellingsMenu).textContent = hiddenTellings.size ? `${hiddenTellings.size} hidden` : "";
  retell(hiddenTellings.size > 0);
  for (const node of all(":is(header, main, footer) :is([data-telling], [data-needs])"))
    node.toggleAttribute("hidden", !stands(node));
  for (const mark of all("mark[data-difference]")) {
    mark.classList.toggle("moot", byId(data.differences[mark.dataset.difference].anchor).hidden);
  }
  for (const counter of all("[data-counts]")) {
    counter.dataset.total ??= counter.textContent;
    counter.textContent = counter.dataset.total - all(`${counter.dataset.counts}[hidden]`).length;
  }
  markPending();
  fitColumns();
  forgetSearchedText();
  search();
}

export function fitColumns(most = Math.floor(byId("story").clientWidth / NARROWEST_COLUMN)) {
  for (const episode of all("#synopsis [data-aligned]")) {
    episode.classList.toggle("flowing", all(".heads > :not([hidden])", episode).length > most);
  }
}

export function showTellingsOf(target) {
  const hidden = target.closest("[hidden]:is([data-telling], [data-needs])");
  if (!hidden) return;
  for (const n of needsOf(hidden).flat()) one(`input[value="${n}"]`, tellingsMenu).checked = true;
  applyHiding();
}

tellingsMenu.addEventListener("change", applyHiding);
document.addEventListener("click", (event) => {
  if (!tellingsMenu.contains(event.target)) tellingsMenu.open = false;
});
addEventListener("resize", () => fitColumns());
