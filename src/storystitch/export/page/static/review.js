// Ruling on matches and differences. Decisions stay in this browser until they are downloaded.

const PAGE_OF_MATCHES = 25;
const BYTE_ORDER_MARK = "\ufeff"; // Excel needs it to read UTF-8.
const storageKey = `storystitch ${data.id}`;
const decisions = new Map(remembered());
const reviewFilter = one("#review-filter");
let waiting = [];

// Storage is refused in some private windows and in a notebook's frame. Reviewing works without.
function remembered() {
  try {
    return JSON.parse(localStorage.getItem(storageKey)) ?? [];
  } catch {
    return [];
  }
}

function remember() {
  try {
    localStorage.setItem(storageKey, JSON.stringify([...decisions]));
  } catch {
    addEventListener("beforeunload", warnOfLoss);
  }
}

function warnOfLoss(event) {
  event.preventDefault();
}

const ofDifference = (match) => "difference" in match;
const ofMentions = (match) => match.sides[0].length > 1 && !ofDifference(match);
// The two kinds of correction that rule on it, each with its button's name.
const verdictsOn = (match) =>
  Object.entries(ofDifference(match) ? { confirm: "Confirm", dismiss: "Dismiss" } : { link: "Accept", unlink: "Reject" });

function quotation(side) {
  const [before, words, after] = partsOf(side);
  const text = element("span", data.tellings[data.passages[side[0]].telling].writing, before, element("b", {}, words), after);
  return element("p", { class: "quotation" }, sourceLink(side), text);
}

function verdictButtons(number) {
  const buttons = verdictsOn(data.matches[number]).map(([value, name]) =>
    element("button", { type: "button", value, "aria-pressed": decisions.get(number) === value }, name),
  );
  return element("div", { class: "verdict" }, ...buttons);
}

function matchCard(number) {
  const match = data.matches[number];
  const sameness = ofMentions(match) ? "The same event?" : "Do these passages tell the same moment?";
  const question = ofDifference(match) ? "Do these words disagree?" : sameness;
  const order = match.conflict ? " · out of order: accepting moves them together" : "";
  return element(
    "article",
    { class: "match unit", "data-match": number },
    element("h3", {}, `${question} · ${match.sure}${order}`),
    ...match.sides.map(quotation),
    verdictButtons(number),
  );
}

function listMatches() {
  const words = sought();
  const wanted = {
    all: (match) => !ofDifference(match),
    passages: (match) => match.sides[0].length === 1,
    mentions: ofMentions,
    decided: (_, number) => decisions.has(number),
  }[reviewFilter.value];
  waiting = [...data.matches.keys()].filter((number) => {
    const match = data.matches[number];
    const passages = match.sides.map(([passage]) => data.passages[passage]);
    return (
      wanted(match, number) &&
      !passages.some(({ telling }) => hiddenTellings.has(String(telling))) &&
      (!words || passages.some(({ citation, text }) => fold(`${citation} ${text}`).includes(words)))
    );
  });
  one("#matches").replaceChildren();
  listMoreMatches();
  showDecisions();
}

function listMoreMatches() {
  one("#matches").append(...waiting.splice(0, PAGE_OF_MATCHES).map(matchCard));
  one("#review-more").hidden = !waiting.length;
}

// Passages that tell different things cannot share an event, so the later decision replaces the other.
function contradicts([outer, outerVerdict], [inner, innerVerdict]) {
  const passagesOf = (number) => String(data.matches[number].sides.map(([passage]) => passage).sort());
  const rejectsPassages = outerVerdict === "unlink" && !ofMentions(data.matches[outer]);
  return rejectsPassages && innerVerdict === "link" && passagesOf(outer) === passagesOf(inner);
}

function decide(number, verdict) {
  decisions.delete(number);
  for (const earlier of decisions) {
    if (contradicts(earlier, [number, verdict]) || contradicts([number, verdict], earlier)) {
      decisions.delete(earlier[0]);
    }
  }
  if (verdict) decisions.set(number, verdict);
  remember();
  showDecisions();
}

function showDecisions() {
  for (const button of all(".verdict button")) {
    const number = Number(button.closest("[data-match]").dataset.match);
    button.setAttribute("aria-pressed", decisions.get(number) === button.value);
  }
  const given = (verdict) => [...decisions.values()].filter((other) => other === verdict).length;
  const matches = data.matches.filter((match) => !ofDifference(match)).length;
  one("#review-count").value = `${given("link")} accepted and ${given("unlink")} rejected, of ${matches}`;
  one("#differences-count").value = `${given("confirm")} confirmed and ${given("dismiss")} dismissed`;
}

function download() {
  const rows = [...decisions].flatMap(([number, verdict]) => data.matches[number].rows.map((row) => verdict + row));
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, data.corrections, ...rows], { type: "text/csv" }));
  element("a", { href, download: "corrections.csv" }).click();
  removeEventListener("beforeunload", warnOfLoss);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".download")) download();
  if (target.matches("#review-more")) listMoreMatches();
  if (target.matches(".verdict button")) {
    const number = Number(target.closest("[data-match]").dataset.match);
    decide(number, decisions.get(number) === target.value ? null : target.value);
  }
});

reviewFilter.addEventListener("change", search);

for (const [number, match] of data.matches.entries()) {
  if (!ofDifference(match)) continue;
  const entry = one(`#difference-${match.difference}`);
  entry.dataset.match = number;
  one("h2", entry).after(verdictButtons(number));
}
showDecisions();
