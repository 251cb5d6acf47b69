// Ruling on matches and differences.

import { all, byId, data, element, one, quotation } from "./base.js";
import { decisions, download, keepDecision, loadDecisions } from "./decisions.js";
import { search, sought } from "./search.js";
import { showing } from "./tellings.js";

const PAGE_OF_MATCHES = 25;
// For each sort of match: what is asked, and the kinds of correction that answer, with their buttons.
const RULINGS = {
  passages: ["Do these passages tell the same moment?", { parallel: "Accept", unlink: "Reject" }],
  mentions: ["The same event?", { link: "Accept", unlink: "Reject" }],
  difference: ["Do these words disagree?", { confirm: "Confirm", dismiss: "Dismiss" }],
};
const DECIDED = { parallel: "accepted", link: "linked", unlink: "rejected", confirm: "differs", dismiss: "dismissed" };
const matchOf = new WeakMap();
let waiting = [];

export const hooks = { decide: keepDecision, order: (matches) => matches };

export async function decide(button) {
  const match = matchOf.get(button.closest(".verdict"));
  await hooks.decide(match, button.value);
  showDecisions();
}

function verdictButtons(match) {
  const chosen = decisions.get(match.id)?.kind;
  const answers = { ...RULINGS[match.about][1], ...(match.conflict && { link: "Move together" }) };
  const buttons = Object.entries(answers).map(([value, name]) =>
    element("button", { type: "button", value, "aria-pressed": chosen === value }, name),
  );
  const verdict = element("div", { class: "verdict" }, ...buttons);
  matchOf.set(verdict, match);
  return verdict;
}

export function matchCard(match) {
  const facts = [RULINGS[match.about][0], match.sure];
  if (match.conflict) facts.push("told in a different order");
  if (match.about === "passages" && match.stake > 2) facts.push(`up to ${match.stake} passages depend on it`);
  return element(
    "article",
    { class: "match unit", "data-match": match.id },
    element("h3", {}, facts.join(" · ")),
    ...match.sides.map(quotation),
    verdictButtons(match),
  );
}

const openMatches = () => data.matches.filter(({ about }) => about !== "difference");

export function matchesFound() {
  const filter = byId("review-filter").value;
  const offered =
    filter === "decided"
      ? [...decisions.values()].map(({ match }) => match)
      : hooks.order(openMatches().filter(({ about }) => filter === "all" || filter === about));
  return offered.filter(({ sides }) => sides.every(showing) && sought(sides));
}

export function listMatches() {
  waiting = matchesFound();
  byId("matches").replaceChildren();
  listMoreMatches();
}

export function listMoreMatches(most = PAGE_OF_MATCHES) {
  byId("matches").append(...waiting.splice(0, most).map(matchCard));
  byId("review-more").hidden = !waiting.length;
}

export function markPending() {
  for (const mark of all(".pending")) mark.remove();
  for (const { match, kind } of decisions.values()) {
    const attributes = {
      class: "badge ruled pending",
      dir: "ltr",
      title: "Your decision, which the story does not have yet",
    };
    const passages = all(match.sides.map(([id]) => `main [data-passage="${id}"]:not(.echo *)`).join());
    for (const passage of passages) passage.append(element("span", attributes, DECIDED[kind]));
  }
}

function showDecisions() {
  markPending();
  for (const button of all(".verdict button")) {
    const decision = decisions.get(matchOf.get(button.parentElement)?.id);
    button.setAttribute("aria-pressed", decision?.kind === button.value);
  }
  const given = (...kinds) => [...decisions.values()].filter(({ kind }) => kinds.includes(kind)).length;
  const open = openMatches().length;
  const counts = [
    `${given("parallel", "link")} accepted and ${given("unlink")} rejected, of ${open}`,
    `${given("confirm")} confirmed and ${given("dismiss")} dismissed`,
  ];
  // A host makes each decision a correction at once, so none is waiting to be counted.
  const hosted = hooks.decide !== keepDecision;
  byId("review-count").value = hosted ? `${open} to review` : counts[0];
  byId("differences-count").value = hosted ? "" : counts[1];
}

export function drawReview() {
  if (hooks.decide === keepDecision) loadDecisions();
  for (const match of data.matches.filter(({ about }) => about === "difference")) {
    const entry = byId(data.differences[match.difference].anchor);
    entry.dataset.match = match.id;
    one("h2", entry).after(verdictButtons(match));
  }
  showDecisions();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".download")) download();
  if (target.matches("#review-more")) listMoreMatches();
  if (target.matches('.verdict [aria-pressed="true"]')) {
    keepDecision(matchOf.get(target.parentElement), null);
    showDecisions();
  } else if (target.matches(".verdict button")) decide(target);
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "review-filter") search();
});

addEventListener("storage", () => {
  if (hooks.decide === keepDecision) loadDecisions();
  showDecisions();
});
