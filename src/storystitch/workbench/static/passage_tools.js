// What can be ruled on a passage, shown in the page's inspector with its likeliest partners.

import { askFor, button, data, element, quotation, textInput } from "./notices.js";
import { partnersOf } from "./partners.js";
import { pick, picked } from "./picking.js";
import { rule, rulingShown, state } from "./saving.js";

const { openInspector, closeInspector } = globalThis.storystitch;
const inspector = document.querySelector("#inspector");

// A subject is a passage, or a run of them in one telling.
function subjectOf(first, last = first) {
  const [a, b] = [data.passages[first], data.passages[last]];
  if (first === last) return { ref: a.ref, name: a.citation, sides: [[first]] };
  return { ref: `${a.ref}..${b.ref}`, name: `${a.citation} to ${b.citation}`, sides: [[first], [last]] };
}

function ruleOnTwo(a, b, kind, done, title = "") {
  rule({ kind, a: a.ref, b: b.ref, title }, done, [...a.sides, ...b.sides]);
}

function toolsFor(subject, words) {
  const { ref, name, sides } = subject;
  const [[passage]] = sides;
  const withAnother = (label, prompt, ...ruling) =>
    button(label, () =>
      pick("passage", `Click the passage ${prompt}.`, (other) => {
        queueMicrotask(closeInspector);
        ruleOnTwo(subject, subjectOf(other), ...ruling);
      }),
    );
  const date = (title) => rule({ kind: "date", a: ref, title }, "Dated", sides);
  const isNews = state().kind === "news";
  const forms = isNews ? "2024-04-09, 2024-04-09 20:40, 2024-04 or 2024" : "1912-04-14 23:40, Sunday 11.40 pm or 23:40";
  // A long passage is shown in pieces, and the episode starts at the one that was clicked.
  const start = Number(words.closest("[data-start]")?.dataset.start ?? 0);
  const opening = data.passages[passage].mentions.find(([from]) => from >= start)?.[2] ?? ref;
  const extend = () =>
    pick("passage", `Click the last passage of the run that starts at ${name}.`, (last, at) =>
      show(subjectOf(passage, last), at),
    );
  const moves = ["before", "after"].map((side) =>
    withAnother(`Move ${side}…`, `that ${name} happened just ${side}`, "move", "Moved", side),
  );
  return [
    withAnother("Link to…", `that tells the same as ${name}`, "link", "Linked"),
    withAnother("Unlink from…", `that does not tell the same as ${name}`, "unlink", "Unlinked"),
    ...(isNews ? [] : moves),
    withAnother("Comes before…", `that happens later than ${name}`, "before", "Put in order"),
    button("Date…", () =>
      askFor("When did this happen?", `As in ${forms}`, textInput(), date, ...sides.map(quotation)),
    ),
    button("Exclude", () => rule({ kind: "exclude", a: ref }, "Excluded", sides)),
    ...(sides[1]
      ? []
      : [
          button("Start an episode here", () => rule({ kind: "split", a: opening }, "Episode split", sides)),
          button("Select a run…", extend),
        ]),
  ];
}

function show(subject, words, ...more) {
  const tools = element("div", { class: "buttons passage-tools" }, ...toolsFor(subject, words));
  inspector.querySelector(".actions").after(element("h2", {}, element("bdi", {}, subject.name)), tools, ...more);
}

function rulingsOn(passage) {
  const entries = [...document.querySelectorAll(`main [data-correction]:has([href^="#text-${passage}"])`)];
  const summary = element("summary", {}, `Rulings on this passage (${entries.length})`);
  return entries.length ? element("details", { open: "" }, summary, ...entries.map(rulingShown)) : "";
}

document.addEventListener("storystitch:inspected", ({ detail: { passage, words } }) => {
  if (!passage) return;
  const onPicked = picked("passage");
  if (onPicked) onPicked(passage, words);
  else show(subjectOf(passage), words, partnersOf(passage), rulingsOn(passage));
});

// The page opens its inspector only on marked words and ids. Here all of a passage will do.
document.addEventListener("click", ({ target }) => {
  const passage = target.closest("main [data-passage]");
  if (!passage || target.closest("a, button, [data-mention], [data-difference]") || !getSelection().isCollapsed) return;
  openInspector(passage.querySelector(".id") ?? passage);
});
