// Decisions stay in this browser until the story has them. Each is stored by itself and under the
// words that it is about, so tabs add to one another, and a later export finds it again.

import { data, element, recall, store } from "./base.js";

const BYTE_ORDER_MARK = "\ufeff"; // Excel needs it to read UTF-8.
const decisionPrefix = `storystitch decision ${JSON.stringify(data.story)} `;
const unstored = new Map();
let undownloaded = false;

export const decisions = new Map();

const rowsOf = ({ match, kind }) => match.rows.map((row) => kind + row);

export function loadDecisions() {
  decisions.clear();
  const known = [...recall(decisionPrefix), ...unstored.values()];
  for (const decision of known.sort((a, b) => a.at - b.at)) {
    const { id, sides } = decision.match;
    if (rowsOf(decision).every((row) => data.corrections.includes(`\n${row}`))) keep(id, null);
    else if (sides.every(([passage]) => passage in data.passages)) decisions.set(id, decision);
  }
}

function keep(id, decision) {
  unstored.delete(id);
  if (store(decisionPrefix + id, decision) || !decision) return;
  unstored.set(id, decision);
  undownloaded = true;
}

// Passages that tell different things cannot share an event, so the later decision replaces the other.
function contradicts(outer, inner) {
  const passagesOf = ({ match }) => String(match.sides.map(([passage]) => passage).sort());
  const rejectsPassages = outer.kind === "unlink" && outer.match.about === "passages";
  return rejectsPassages && inner.kind === "link" && passagesOf(outer) === passagesOf(inner);
}

// No kind takes the decision back.
export function keepDecision(match, kind) {
  loadDecisions();
  const decision = { match, kind, at: Date.now() };
  for (const [id, earlier] of decisions) {
    if (contradicts(earlier, decision) || contradicts(decision, earlier)) keep(id, null);
  }
  keep(match.id, kind && decision);
  loadDecisions();
}

export function download() {
  loadDecisions();
  const parts = [BYTE_ORDER_MARK, data.corrections, ...[...decisions.values()].flatMap(rowsOf)];
  const href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
  element("a", { href, download: "corrections.csv" }).click();
  undownloaded = false;
}

addEventListener("beforeunload", (event) => {
  if (undownloaded) event.preventDefault();
});
