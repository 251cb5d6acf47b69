// Pointing at marked words lights up their partners; a click opens their matches for review.

import { all, announce, byId, data, element, one, partsOf, sourceLink } from "./base.js";
import { matchCard } from "./review.js";
import { showing } from "./tellings.js";

export const MARKED = "[data-mention], [data-difference]:not(.moot)";
const MOST_NAMED = 8;
export const inspector = byId("inspector");
let opener = null;

const sameSide = (a, b) => a.length === b.length && a.every((part, n) => part === b[n]);

// Mentions are numbered through all the events in turn.
function mentionNumbered(number) {
  let first = 0;
  for (const event of data.events) {
    if (number < first + event.mentions.length) return { event, first, side: event.mentions[number - first] };
    first += event.mentions.length;
  }
}

function subjectOf(words) {
  const mention = words.closest("[data-mention]")?.dataset.mention;
  const difference = (words.closest("mark:not(.moot)") ?? one("mark:not(.moot)", words))?.dataset.difference;
  return {
    passage: words.closest("[data-passage]")?.dataset.passage,
    mention: mention && mentionNumbered(Number(mention)),
    difference: difference && Number(difference),
  };
}

function light(selectors) {
  for (const lit of all(".lit")) lit.classList.remove("lit");
  for (const partner of selectors.length ? all(selectors.join()) : []) partner.classList.add("lit");
}

function eventSummary(event) {
  const mentions = event.mentions.filter(showing);
  const told = mentions.slice(0, MOST_NAMED).flatMap((side) => {
    const words = partsOf(side)[1];
    return [element("bdi", {}, words.length > 40 ? `${words.slice(0, 40)}…` : words), sourceLink(side)];
  });
  const rest = mentions.length - MOST_NAMED;
  return [
    element("p", {}, element("b", { dir: "auto" }, event.label), " ", element("small", {}, event.sure)),
    element("p", {}, ...told, rest > 0 ? `and ${rest} more` : ""),
  ];
}

function parallelsOf(passage) {
  return data.parallels.filter(({ passages }) => passages.includes(passage) && passages.every((id) => showing([id])));
}

function passageSummary(passage) {
  const named = parallelsOf(passage).flatMap(({ passages, sure, agreement }) => [
    element("small", {}, `${agreement}, a match ${sure}`),
    sourceLink([passages.find((other) => other !== passage)]),
  ]);
  return element("p", {}, named.length ? "Parallels: " : "No other telling has this passage.", ...named);
}

function describe(words) {
  const { passage, mention, difference } = subjectOf(words);
  const [selectors, lines] = [[], []];
  if (mention) {
    selectors.push(...mention.event.mentions.map((_, n) => `[data-mention="${mention.first + n}"]`));
    lines.push(...eventSummary(mention.event));
  }
  if (difference !== undefined) {
    const { anchor, heading } = data.differences[difference];
    selectors.push(`[data-difference="${difference}"]`);
    lines.push(element("p", {}, element("a", { href: `#${anchor}` }, heading)));
  }
  if (words.matches(".id")) {
    const partners = parallelsOf(passage).flatMap(({ passages }) => passages);
    selectors.push(...partners.map((partner) => `[data-passage="${partner}"]`));
    lines.push(passageSummary(passage));
  }
  light(selectors);
  inspector.replaceChildren(...lines);
  inspector.hidden = false;
}

export function openInspector(words) {
  describe(words);
  const { passage, mention, difference } = subjectOf(words);
  const on = (side) =>
    data.matches.filter(
      ({ about, sides }) => about !== "difference" && sides.some((own) => sameSide(own, side)) && sides.every(showing),
    );
  const matches = [
    ...data.matches.filter((match) => match.about === "difference" && match.difference === difference),
    ...(mention ? on(mention.side) : []),
    ...on([passage]),
  ];
  const close = element("button", { type: "button", class: "close" }, "Close");
  inspector.prepend(element("div", { class: "actions" }, one(".download")?.cloneNode(true) ?? "", close));
  inspector.append(...matches.map(matchCard));
  announce("inspected", { words, passage, mention: mention?.side, difference });
  inspector.classList.add("open");
  inspector.scrollTop = 0;
  opener = words;
  const covered = words.getBoundingClientRect().bottom + 24 - inspector.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered);
}

export function closeInspector() {
  if (inspector.contains(document.activeElement)) opener?.focus({ preventScroll: true });
  opener = null;
  inspector.hidden = true;
  inspector.classList.remove("open");
  light([]);
}

export const inspectable = (node) => node.closest(`main :is(${MARKED}, .passage > .id)`);

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (opener) return;
    const words = inspectable(target);
    if (words) describe(words);
    else if (!inspector.hidden) closeInspector();
  });
}

document.addEventListener("click", ({ target }) => {
  const words = inspectable(target);
  if (words) openInspector(words);
  else if (target.matches(".close") || target.closest("#inspector a")) closeInspector();
  else if (opener && !inspector.contains(target)) closeInspector();
});
