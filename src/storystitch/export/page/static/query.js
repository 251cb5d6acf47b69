// What a search asks for: the passages that it cites, or else all of its words, in any form.

import { data } from "./base.js";

const WORD = /[\p{L}\p{N}]+/gu;
const formsByStory = new WeakMap();

export function fold(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/ς/g, "σ").replace(/\s/g, " ");
}

// A number must end there too, or verse 7 would find verse 72.
const literally = (text) =>
  text
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/ +/g, " +")
    .replace(/\d$/, "$&(?!\\d)");
const wordsIn = (text) => fold(text).match(WORD) ?? [];

function stemOf(word) {
  const { endings, lemmas } = data.english;
  const lemma = Object.hasOwn(lemmas, word) ? lemmas[word] : word;
  return endings.reduce((stem, [ending, instead]) => stem.replace(new RegExp(ending), instead), lemma);
}

function formsOf(word) {
  if (!formsByStory.has(data.passages)) {
    const vocabulary = new Set(Object.values(data.passages).flatMap(({ text }) => wordsIn(text)));
    formsByStory.set(data.passages, Map.groupBy(vocabulary, stemOf));
  }
  return formsByStory.get(data.passages).get(stemOf(word)) ?? [];
}

function patternFor(term) {
  const forms = formsOf(term).map((form) => `(?<![\\p{L}\\p{N}])${form}(?![\\p{L}\\p{N}])`);
  return new RegExp([...forms, literally(term)].join("|"), "gu");
}

// "Mark 14:7" is that verse alone, and "Mark 14" the chapter, however they are punctuated.
function citedBy(typed) {
  const sought = `${wordsIn(typed).join(" ")} `;
  const names = ({ citation, ref }) => [citation, ref].some((name) => `${wordsIn(name).join(" ")} `.startsWith(sought));
  return new Set(/\d/.test(typed) ? Object.keys(data.passages).filter((id) => names(data.passages[id])) : []);
}

export function parseQuery(typed) {
  const text = fold(typed).trim();
  const terms = [...text.matchAll(/"([^"]+)"|[^ ]+/g)];
  const patterns = terms.map(([term, quoted]) => (quoted ? new RegExp(literally(quoted), "gu") : patternFor(term)));
  const phrase = terms.length > 1 ? new RegExp(literally(text), "gu") : null;
  return {
    empty: !text,
    cited: citedBy(text),
    heldBy: (folded) => patterns.every((pattern) => folded.search(pattern) >= 0),
    // Where the words stand together, marking each by itself would only distract.
    toMark: (folded) => (phrase && folded.search(phrase) >= 0 ? [phrase] : patterns),
  };
}
