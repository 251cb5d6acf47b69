// Search: keeps the episodes or entries of the open view that hold the words, and marks them.

import { all, one } from "./base.js";
import { listMatches } from "./review.js";
import { isHidden } from "./tellings.js";
import { openView, reveal, scrollToView } from "./views.js";

const MOST_MARKED = 2000;
const searchForm = one("#search");
export const searchBox = one("input", searchForm);
export const foldedText = new WeakMap();
let found = [];
let foundAt = -1;

function fold(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/ς/g, "σ").replace(/\s/g, " ");
}

const sought = () => fold(searchBox.value.trim());

export const holdsAll = (text) => fold(text).includes(sought());

function holds(unit, words) {
  if (!foldedText.has(unit)) foldedText.set(unit, fold(unit.textContent));
  return foldedText.get(unit).includes(words);
}

// Folding changes lengths, so each folded character remembers where it came from.
function rangesOf(unit, words) {
  const walker = document.createTreeWalker(unit, NodeFilter.SHOW_TEXT);
  const origins = [];
  let text = "";
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(".siglum, [hidden]") || isHidden(node.parentElement)) continue;
    let offset = 0;
    for (const character of node.data) {
      text += character > " " && character < "\x80" ? character.toLowerCase() : fold(character);
      while (origins.length < text.length) origins.push([node, offset, offset + character.length]);
      offset += character.length;
    }
  }
  const ranges = [];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length)) {
    const [first, last] = [origins[at], origins[at + words.length - 1]];
    const range = new Range();
    range.setStart(first[0], first[1]);
    range.setEnd(last[0], last[2]);
    ranges.push(range);
  }
  return ranges;
}

export function search() {
  const words = sought();
  if (openView().id === "review") listMatches();
  found = [];
  foundAt = -1;
  for (const unit of all(".unit", openView())) {
    unit.classList.remove("missed");
    if (!words) continue;
    const held = holds(unit, words);
    const ranges = held && found.length < MOST_MARKED ? rangesOf(unit, words) : null;
    unit.classList.toggle("missed", ranges ? !ranges.length : !held);
    found.push(...(ranges ?? []));
  }
  CSS.highlights?.set("found", new Highlight(...found));
  const number = found.length < MOST_MARKED ? found.length : `${MOST_MARKED}+`;
  one("output", searchForm).value = words ? `${number} found` : "";
}

let searchTimer;
searchBox.addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => {
    searchTimer = null;
    search();
    scrollToView();
  }, 150);
});

searchForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (searchTimer) search();
  searchTimer = clearTimeout(searchTimer);
  if (!found.length) return;
  foundAt = (foundAt + 1) % found.length;
  const place = found[foundAt].startContainer.parentElement;
  reveal(place.closest("p, h2, h3, li") ?? place);
  one("output", searchForm).value = `${foundAt + 1} of ${found.length}`;
});
