// The keyboard. Tab stops at each passage and once at the picture; arrows move within them.

import { all, one } from "./base.js";
import { closeInspector, inspectable, inspector, MARKED, openInspector } from "./inspector.js";
import { decide, listMoreMatches } from "./review.js";
import { searchBox } from "./search.js";
import { tellingsMenu } from "./tellings.js";
import { goTo, openView } from "./views.js";

function stepAmong(items, from, step) {
  const next = items[items.indexOf(from) + step];
  if (next && !next.matches("a")) next.tabIndex = -1;
  next?.focus();
  return next;
}

function stepSideways(target, step) {
  if (target.matches("#picture .column")) return stepAmong(all("#picture .column"), target, step);
  const passage = target.closest(".passage");
  if (!passage) return null;
  const stops = all(`.id, .words > :is(${MARKED})`, passage);
  return stepAmong(stops, target, getComputedStyle(passage).direction === "rtl" ? -step : step);
}

function stepEpisode(step) {
  const episodes = all(".episode[id]:not([hidden], .missed)", openView());
  const resting = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const beyond = episodes.filter((episode) => step * (episode.getBoundingClientRect().top - resting) > 8);
  const next = beyond.at(step > 0 ? 0 : -1);
  if (next) goTo(next.id);
  return next;
}

function stepMatch(target, step) {
  const card = target.closest("[data-match]");
  if (card?.matches("#matches > :last-child")) listMoreMatches();
  const cards = all("[data-match]:not([hidden], .missed)", card?.parentElement ?? openView());
  const next = cards[card ? cards.indexOf(card) + step : 0];
  if (next) one("button", next).focus();
  return next;
}

function decideAndMoveOn(target, choice) {
  const card = target.closest("[data-match]");
  if (!card) return null;
  stepMatch(target, 1);
  return decide(all(".verdict button", card)[choice]);
}

function focusSearch() {
  searchBox.focus();
  searchBox.select();
  return searchBox;
}

function openFromKeyboard(target) {
  if (!inspectable(target)) return null;
  openInspector(target);
  (one(".verdict button", inspector) ?? one(".close", inspector)).focus();
  return inspector;
}

// Each returns something if it had a use for the key.
const shortcuts = {
  "/": focusSearch,
  j: (target) => stepMatch(target, 1) ?? stepEpisode(1),
  k: (target) => stepMatch(target, -1) ?? stepEpisode(-1),
  a: (target) => decideAndMoveOn(target, 0),
  r: (target) => decideAndMoveOn(target, 1),
  ArrowRight: (target) => stepSideways(target, 1),
  ArrowLeft: (target) => stepSideways(target, -1),
  Enter: openFromKeyboard,
};

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    closeInspector();
    tellingsMenu.open = false;
  }
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select, dialog *");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (shortcuts[event.key]?.(event.target)) event.preventDefault();
});
