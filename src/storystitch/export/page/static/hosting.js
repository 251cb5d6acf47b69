// Starting the page, and letting a host put a newer one in its place. See page/__init__.py.

import { all, announce, byId, data, element, nowAndOnceDrawn, one, quotation, readData } from "./base.js";
import { closeInspector, openInspector } from "./inspector.js";
import { drawReview, hooks, listMoreMatches } from "./review.js";
import { drawTellings } from "./tellings.js";
import { drawLinks, drawPicture, goTo, openView, showView } from "./views.js";

// What keeps its name from one rendering to the next, as the number of an episode or row does not.
const LANDMARK = "[data-match], [data-passage], .entry[id], .development";

function draw(view) {
  drawPicture();
  drawLinks();
  drawReview();
  showView(view);
  drawTellings();
}

function selectorFor(landmark) {
  const name = ["data-match", "id", "data-passage"].find((attribute) => landmark.hasAttribute(attribute));
  return `[${name}="${CSS.escape(landmark.getAttribute(name))}"]`;
}

// Each of the next three notes some state, and returns a function that restores it after a swap.
function holdScroll() {
  const inWindow = (node) => {
    const { top, bottom, height } = node.getBoundingClientRect();
    return height > 0 && bottom > byId("toolbar").offsetHeight && top < innerHeight;
  };
  const units = scrollY ? all(".unit", openView()).filter(inWindow) : [];
  const landmarks = units.flatMap((unit) => (unit.matches(LANDMARK) ? [unit] : all(LANDMARK, unit).filter(inWindow)));
  const places = landmarks.map((landmark) => [selectorFor(landmark), landmark.getBoundingClientRect().top]);
  const [height, table] = [scrollY, one(".printed", openView())];
  const within = [table?.scrollLeft, table?.scrollTop];
  return () => {
    one(".printed", openView())?.scrollTo(...within);
    const [selector, top] = places.find(([selector]) => one(selector, openView())) ?? [];
    if (selector) scrollBy(0, one(selector, openView()).getBoundingClientRect().top - top);
    else scrollTo(0, height);
  };
}

function holdFolds() {
  const nameOf = (fold) =>
    `${fold.closest(".view").id} ${fold.className} ${one("a[href]", fold)?.getAttribute("href")}`;
  const open = new Map(all("main details").map((fold) => [nameOf(fold), fold.open]));
  return () => {
    for (const fold of all("main details")) fold.open = open.get(nameOf(fold)) ?? fold.open;
  };
}

function holdFocus() {
  const landmark = document.activeElement.closest(`main :is(${LANDMARK})`);
  const selectors = [landmark, landmark?.nextElementSibling].filter((node) => node?.matches(LANDMARK)).map(selectorFor);
  return () => {
    const found = selectors.map((selector) => one(selector, openView())).find(Boolean);
    if (found) (one("button", found) ?? one("a", found))?.focus({ preventScroll: true });
  };
}

function swap(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  closeInspector();
  const [view, filter, listed] = [openView().id, byId("review-filter").value, byId("matches").childElementCount];
  const [restoreScroll, restoreFolds, restoreFocus] = [holdScroll(), holdFolds(), holdFocus()];
  for (const part of all("[data-swapped]", fresh)) byId(part.id)?.replaceWith(part);
  document.title = fresh.title;
  readData();
  byId("review-filter").value = filter;
  restoreFolds();
  draw(byId(view) ?? one(".view"));
  if (view === "review") listMoreMatches(listed - byId("matches").childElementCount);
  announce("drawn");
  restoreFocus();
  nowAndOnceDrawn(restoreScroll);
}

globalThis.storystitch = { swap, hooks, data, goTo, element, quotation, openInspector, closeInspector };

// By then a host's script has set its hooks.
document.addEventListener("DOMContentLoaded", () => {
  draw(one(".view"));
  announce("drawn");
  goTo(location.hash.slice(1));
});
