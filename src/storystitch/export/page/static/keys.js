// The keyboard. Tab stops at each passage and once at the picture; arrows move within them.

const columns = all("#picture .column");
columns.forEach((column, n) => column.setAttribute("tabindex", n ? -1 : 0));

function stepAmong(items, from, step) {
  const next = items[items.indexOf(from) + step];
  if (next && !next.matches("a")) next.tabIndex = -1;
  next?.focus();
  return next;
}

function stepSideways(target, step) {
  if (target.matches("#picture .column")) return stepAmong(columns, target, step);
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

function decideAndMoveOn(target, choice) {
  const card = target.closest("[data-match]");
  if (!card) return null;
  decide(Number(card.dataset.match), all(".verdict button", card)[choice].value);
  if (!card.nextElementSibling && card.closest("#matches")) listMoreMatches();
  if (card.nextElementSibling) one("button", card.nextElementSibling)?.focus();
  return card;
}

function openFromKeyboard(target) {
  if (!inspectable(target)) return null;
  openInspector(target);
  (one(".verdict button", inspector) ?? one(".close", inspector)).focus();
  return inspector;
}

// Each returns something if it had a use for the key.
const shortcuts = {
  "/": () => (searchBox.select(), searchBox.focus(), searchBox),
  j: () => stepEpisode(1),
  k: () => stepEpisode(-1),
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
  const typing = event.target.matches("input[type=search], select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (shortcuts[event.key]?.(event.target)) event.preventDefault();
});
