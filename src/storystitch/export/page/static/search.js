// Search: keeps the episodes or entries of the open view that hold the query, and marks it.

import { all, byId, data, element, one } from "./base.js";
import { sayWhatIsLeftOut } from "./omissions.js";
import { fold, parseQuery } from "./query.js";
import { listMatches, matchesFound } from "./review.js";
import { hiddenTellings } from "./tellings.js";
import { openView, reveal, scrollToView, viewName } from "./views.js";

const MOST_MARKED = 2000;
const UNSEEN = "[hidden], .verdict, .heads, .episode:not(.flowing) .cell > h3";
const searchForm = byId("search");
export const searchBox = one("input", searchForm);
let query = parseQuery("");
let foldedTexts = new WeakMap();
let unfolded = [];
let found = [];
let foundAt = -1;
let searchTimer;

export function forgetSearchedText() {
  foldedTexts = new WeakMap();
}

export function sought(sides) {
  if (query.cited.size) return sides.some(([id]) => query.cited.has(id));
  return query.heldBy(fold(sides.map(([id]) => `${data.passages[id].citation} ${data.passages[id].text}`).join(" ")));
}

function seenText(node) {
  if (node instanceof Text) return [node];
  return node.matches(UNSEEN) ? [] : [...node.childNodes].flatMap(seenText);
}

function foldedText(unit) {
  if (!foldedTexts.has(unit))
    foldedTexts.set(
      unit,
      fold(
        seenText(unit)
          .map((node) => node.data)
          .join(""),
      ),
    );
  return foldedTexts.get(unit);
}

function citing(unit) {
  const names = (node) => node.dataset.passage ?? node.hash.split("-")[1];
  const places = all('[data-passage], .source[href^="#text-"]', unit);
  return places.filter((node) => query.cited.has(names(node)) && !node.closest("[hidden]:not(.view)"));
}

const holds = (unit) => !unit.hidden && (query.cited.size ? citing(unit).length > 0 : query.heldBy(foldedText(unit)));

function rangeOver([startNode, start], [endNode, , end]) {
  const range = new Range();
  range.setStart(startNode, start);
  range.setEnd(endNode, end);
  return range;
}

// Folding changes lengths, so each folded character remembers where it came from.
function rangesIn(unit) {
  if (query.cited.size) return citing(unit).map((node) => rangeOver([node, 0], [node, 0, node.childNodes.length]));
  const origins = [];
  let text = "";
  for (const node of seenText(unit)) {
    let offset = 0;
    for (const character of node.data) {
      text += character >= " " && character < "\x80" ? character.toLowerCase() : fold(character);
      while (origins.length < text.length) origins.push([node, offset, offset + character.length]);
      offset += character.length;
    }
  }
  const hits = query.toMark(text).flatMap((pattern) => [...text.matchAll(pattern)]);
  return hits
    .sort((a, b) => a.index - b.index)
    .map((hit) => rangeOver(origins[hit.index], origins[hit.index + hit[0].length - 1]));
}

const placeOf = ({ startContainer: node }) => (node instanceof Text ? node.parentElement : node);

function unfoldHits() {
  for (const shut of unfolded) shut.open = false;
  unfolded = [];
  for (const place of found.map(placeOf).filter((node) => !node.closest("summary"))) {
    for (let shut = place; shut?.closest("details:not([open])"); shut.open = true) {
      shut = shut.closest("details:not([open])");
      unfolded.push(shut);
    }
  }
}

function nothingHere() {
  const hasHits = (view) => (view.id === "review" ? matchesFound().length : all(".unit", view).some(holds));
  const links = all(".view")
    .filter(hasHits)
    .map((view) => element("a", { href: `#${view.id}` }, viewName(view)));
  if (!links.length) return [`Nothing was found${hiddenTellings.size ? " in the tellings that are showing" : ""}.`];
  return ["Nothing was found in this view. Look in:", ...links.flatMap((link) => [" ", link])];
}

export function search() {
  query = parseQuery(searchBox.value);
  if (openView().id === "review") listMatches();
  found = [];
  foundAt = -1;
  for (const unit of all(".unit", openView())) {
    const kept = query.empty || unit.matches(".match") || holds(unit);
    unit.classList.toggle("missed", !kept);
    if (kept && !query.empty && found.length < MOST_MARKED) found.push(...rangesIn(unit));
  }
  unfoldHits();
  CSS.highlights?.set("found", new Highlight(...found));
  const number = found.length < MOST_MARKED ? found.length : `${MOST_MARKED}+`;
  one("output", searchForm).value = query.empty ? "" : `${number} found`;
  sayWhatIsLeftOut(query.empty || found.length ? [] : nothingHere());
}

function goToHit(number) {
  const place = placeOf(found[number]);
  reveal(place.closest("p, h2, h3, li, td, th") ?? place);
}

searchBox.addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => {
    searchTimer = null;
    search();
    scrollToView();
    if (found[0]?.getBoundingClientRect().bottom > innerHeight) goToHit(0);
  }, 150);
});

searchForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (searchTimer) search();
  searchTimer = clearTimeout(searchTimer);
  if (!found.length) return;
  foundAt = (foundAt + 1) % found.length;
  goToHit(foundAt);
  one("output", searchForm).value = `${foundAt + 1} of ${found.length}`;
});
