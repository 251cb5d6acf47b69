// Pointing at marked words lights up their partners; a click opens their matches for review.

const MARKED = "[data-mention], [data-difference]";
const MOST_NAMED = 8;
const inspector = one("#inspector");
const eventOf = data.events.flatMap((event) => event.mentions.map(() => event));
const mentionSides = data.events.flatMap((event) => event.mentions);
let opener = null;

const sameSide = (a, b) => a.length === b.length && a.every((part, n) => part === b[n]);
const mentionAt = (words) => words.closest("[data-mention]")?.dataset.mention;
const differenceAt = (words) => (words.closest("mark") ?? one("mark", words))?.dataset.difference;

function light(selectors) {
  for (const lit of all(".lit")) lit.classList.remove("lit");
  for (const partner of selectors.length ? all(selectors.join()) : []) partner.classList.add("lit");
}

function eventSummary(event) {
  const told = event.mentions.slice(0, MOST_NAMED).flatMap((side) => {
    const words = partsOf(side)[1];
    return [element("bdi", {}, words.length > 40 ? `${words.slice(0, 40)}…` : words), sourceLink(side)];
  });
  const rest = event.mentions.length - MOST_NAMED;
  return [
    element("p", {}, element("b", { dir: "auto" }, event.label), " ", element("small", {}, event.sure)),
    element("p", {}, ...told, rest > 0 ? `and ${rest} more` : ""),
  ];
}

function parallelsOf(passage) {
  return data.parallels.filter(({ passages }) => passages.includes(passage));
}

function passageSummary(passage) {
  const named = parallelsOf(passage).flatMap(({ passages, sure, agreement }) => [
    element("small", {}, `${agreement}, a match ${sure}`),
    sourceLink([passages.find((other) => other !== passage)]),
  ]);
  return element("p", {}, named.length ? "Parallels: " : "No other telling has this passage.", ...named);
}

// Returns the sides whose matches concern the words: their event's mentions and their passage.
function describe(words) {
  const [mention, difference] = [mentionAt(words), differenceAt(words)];
  const passage = Number(words.closest("[data-passage]")?.dataset.passage ?? NaN);
  const [selectors, lines, sides] = [[], [], []];
  if (mention) {
    const event = eventOf[mention];
    const first = eventOf.indexOf(event);
    selectors.push(...event.mentions.map((_, n) => `[data-mention="${first + n}"]`));
    lines.push(...eventSummary(event));
    sides.push(mentionSides[mention]);
  }
  if (difference) {
    selectors.push(`[data-difference="${difference}"]`);
    const link = element("a", { href: `#difference-${difference}` }, data.differences[difference]);
    lines.push(element("p", {}, link));
  }
  if (words.matches(".id")) {
    const partners = parallelsOf(passage).flatMap(({ passages }) => passages);
    selectors.push(...partners.map((partner) => `[data-passage="${partner}"]`));
    lines.push(passageSummary(passage));
  }
  light(selectors);
  inspector.replaceChildren(...lines);
  inspector.hidden = false;
  return [...sides, [passage]];
}

function openInspector(words) {
  const sides = describe(words);
  const where = (test) => [...data.matches.keys()].filter((n) => test(data.matches[n]));
  const numbers = [
    ...where((match) => match.difference === Number(differenceAt(words))),
    ...sides.flatMap((side) => where((match) => !ofDifference(match) && match.sides.some((own) => sameSide(own, side)))),
  ];
  const button = (name, kind) => element("button", { type: "button", class: kind }, name);
  inspector.prepend(
    element("div", { class: "actions" }, button("Download corrections", "download"), button("Close", "close")),
  );
  inspector.append(...numbers.map(matchCard));
  inspector.classList.add("open");
  inspector.scrollTop = 0;
  opener = words;
  const covered = words.getBoundingClientRect().bottom + 24 - inspector.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered);
}

function closeInspector() {
  if (inspector.contains(document.activeElement)) opener?.focus({ preventScroll: true });
  opener = null;
  inspector.hidden = true;
  inspector.classList.remove("open");
  light([]);
}

const inspectable = (node) => node.closest(`main :is(${MARKED}, .passage > .id)`);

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
