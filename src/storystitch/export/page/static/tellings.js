// Hiding a telling, and fitting those that are left to the width of the window.

import { all, data, element, one, recall, store } from "./base.js";
import { foldedText, search } from "./search.js";

const NARROWEST_COLUMN = 190;
export const tellingsMenu = one("#tellings");
const hidingKey = `storystitch hidden ${JSON.stringify(document.title)}`;
let [hiddenNames = []] = recall(hidingKey);
export const hiddenTellings = new Set();
const hidingRules = document.head.appendChild(element("style"));

export function isHidden(node) {
  return hiddenTellings.size > 0 && hiddenTellings.has(Number(node.closest("[data-telling]")?.dataset.telling));
}

const anyShown = (nodes) => nodes.some((node) => !isHidden(node));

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
  const rules = [...hiddenTellings].map((n) => `[data-telling="${n}"] { display: none !important; }`);
  hidingRules.textContent = rules.join("\n");
  one("small", tellingsMenu).textContent = hiddenTellings.size ? `${hiddenTellings.size} hidden` : "";
  fillReading();
  for (const part of all(".row, .episode, .entry, .development")) {
    const told = all("[data-telling]:not(.silent, .heads > *)", part);
    part.hidden = told.length > 0 && !anyShown(told);
  }
  fitColumns();
  search();
}

// Where the reading drew on a hidden telling, another tells that moment, in its own words.
function fillReading() {
  for (const standIn of all("#reading .stand-in")) standIn.remove();
  const used = new Set();
  for (const paragraph of all("#reading .paragraph").filter(isHidden)) {
    const standIns = [];
    for (const line of all("[data-unread]", paragraph)) {
      const others = line.dataset.unread.split(" ").filter(Boolean).map((id) => document.getElementById(id));
      const shown = others.filter((passage) => !isHidden(passage));
      const cell = shown[0]?.closest(".cell");
      for (const passage of shown.filter((other) => cell.contains(other) && !used.has(other))) {
        used.add(passage);
        if (standIns.at(-1)?.dataset.telling !== cell.dataset.telling) standIns.push(emptyParagraph(cell));
        const citation = one(".id", passage).cloneNode(true);
        one(".prose", standIns.at(-1)).append(one(".words", passage).textContent, " ", citation, " ");
      }
    }
    paragraph.after(...standIns);
  }
  for (const episode of all("#reading .episode")) foldedText.delete(episode);
}

function emptyParagraph(cell) {
  const { telling, colour } = cell.dataset;
  return element(
    "div",
    { class: "paragraph stand-in", "data-telling": telling, "data-colour": colour },
    element("p", { class: "prose", ...data.tellings[telling].writing }),
    element("p", { class: "margin" }, element("bdi", { class: "siglum" }, data.tellings[telling].name)),
  );
}

function fitColumns(most = Math.floor(one("main").clientWidth / NARROWEST_COLUMN)) {
  for (const episode of all("#synopsis [data-aligned]")) {
    const columns = [...one(".heads", episode).children].filter((head) => !isHidden(head));
    episode.classList.toggle("flowing", columns.length > most);
  }
}

export function showTellingOf(target) {
  if (!isHidden(target)) return;
  one(`input[value="${target.closest("[data-telling]").dataset.telling}"]`, tellingsMenu).checked = true;
  applyHiding();
}

tellingsMenu.addEventListener("change", applyHiding);
document.addEventListener("click", (event) => {
  if (!tellingsMenu.contains(event.target)) tellingsMenu.open = false;
});
addEventListener("resize", () => fitColumns());
addEventListener("beforeprint", () => {
  fitColumns(4);
  for (const echo of all(".echo")) echo.open = true;
});
addEventListener("afterprint", () => fitColumns());
