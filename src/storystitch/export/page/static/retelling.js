// The reading without the hidden tellings: chosen anew, much as continuous_reading.py chooses it.

import { all, byId, data, element, one, partsInSynopsis, tellingOf } from "./base.js";
import { showing } from "./tellings.js";

const LOYALTY = 2;
const RELATIONS = { agrees: "also", related: "compare", differs: "differs from", conflict: "in another order in" };
const AT_ODDS = ["differs", "conflict"];
const MOST_CITED = 5;

const lengthOf = (ids) => ids.reduce((sum, id) => sum + data.passages[id].text.length, 0);

function partnersByPassage() {
  const partners = Object.fromEntries(Object.keys(data.passages).map((id) => [id, []]));
  for (const { passages, agreement, doubtful, conflict } of data.parallels) {
    const [a, b] = passages;
    const relation = conflict ? "conflict" : agreement;
    if (!showing([a]) || !showing([b]) || (doubtful && !AT_ODDS.includes(relation))) continue;
    partners[a].push({ id: b, relation });
    partners[b].push({ id: a, relation });
  }
  return partners;
}

function fullestFirst(sentences, favoured) {
  const sizeOf = ([telling, own]) => lengthOf(own.flat()) * (telling === favoured ? LOYALTY : 1);
  const tellings = [...Map.groupBy(sentences, tellingOf)].sort((a, b) => sizeOf(b) - sizeOf(a));
  return tellings.flatMap(([, own]) => own);
}

function lineOf(id) {
  const parts = partsInSynopsis(id).slice(0, data.reading.news ? 1 : undefined);
  const copies = (selector, within) => all(selector, within).flatMap((node) => [node.cloneNode(true), " "]);
  const words = element("span", {}, ...parts.flatMap((part) => [...one(".words", part).cloneNode(true).childNodes]));
  for (const mention of all(".mention", words)) mention.replaceWith(...mention.childNodes);
  const [before, after] = [".question", ".id, .ruled:not(.pending)"].map((selector) => copies(selector, parts[0]));
  return element("span", { "data-passage": id }, ...before, words, " ", ...after);
}

function paragraphOf(ids, added, partners) {
  const { name, colour, writing } = data.tellings[tellingOf(ids)];
  const notes = Object.entries(RELATIONS).flatMap(([relation, words]) => {
    const others = new Set(
      ids
        .flatMap((id) => partners[id])
        .filter((other) => other.relation === relation)
        .map(({ id }) => id),
    );
    const cited = [...others]
      .slice(0, MOST_CITED)
      .flatMap((id, n) => [n ? ", " : " ", element("bdi", {}, data.passages[id].citation)]);
    const rest = others.size > MOST_CITED ? ` and ${others.size - MOST_CITED} more` : "";
    return others.size
      ? [element("span", { class: AT_ODDS.includes(relation) ? "conflict" : "" }, words, ...cited, rest)]
      : [];
  });
  return element(
    "div",
    { class: added ? "paragraph added" : "paragraph", "data-colour": colour },
    element("p", { class: "prose", ...writing }, ...ids.map(lineOf)),
    element("p", { class: "margin" }, element("bdi", { class: "siglum" }, name), ...notes),
  );
}

// Consecutive sentences of one telling run together, but a disputed one stands alone.
function paragraphsOf(sentences, lead, partners) {
  const disputed = (ids) => ids.some((id) => partners[id].some(({ relation }) => relation === "differs"));
  const runs = [];
  for (const sentence of sentences) {
    const last = runs.at(-1);
    if (last && tellingOf(last) === tellingOf(sentence) && !disputed([...last, ...sentence])) last.push(...sentence);
    else runs.push([...sentence]);
  }
  return runs.map((ids) => paragraphOf(ids, !data.reading.news && tellingOf(ids) !== lead, partners));
}

function* retold() {
  const { news, aside, episodes } = data.reading;
  const [partners, read] = [partnersByPassage(), new Set()];
  const adds = (id) => {
    const said = partners[id].filter((other) => read.has(other.id) && !AT_ODDS.includes(other.relation));
    return 2 * lengthOf(said.map((other) => other.id)) <= lengthOf([id]);
  };
  let lead;
  for (const groups of episodes) {
    const firstShowing = (reports) => reports.filter((id) => showing([id])).slice(0, 1);
    const sentences = news ? groups.map(firstShowing).filter((ids) => ids.length) : groups.filter(showing);
    const ranked = fullestFirst(sentences, aside && lead);
    if (ranked.length) lead = tellingOf(ranked[0]);
    for (const sentence of ranked) {
      if (news || tellingOf(sentence) === lead || sentence.some(adds)) for (const id of sentence) read.add(id);
    }
    const paragraphs = paragraphsOf(
      (aside ? ranked : sentences).filter(([id]) => read.has(id)),
      lead,
      partners,
    );
    const folded = paragraphs.filter((paragraph) => aside && paragraph.matches(".added"));
    const asides = folded.length
      ? [element("details", { class: "asides" }, element("summary", {}, aside), ...folded)]
      : [];
    yield [...paragraphs.slice(0, paragraphs.length - folded.length), ...asides];
  }
}

export function retell(anyHidden) {
  for (const earlier of all("#reading .retold")) earlier.remove();
  for (const told of all("#reading .told")) told.hidden = anyHidden;
  for (const [n, paragraphs] of (anyHidden ? [...retold()] : []).entries()) {
    byId(`reading-${n + 1}`).append(element("div", { class: "retold" }, ...paragraphs));
  }
}
