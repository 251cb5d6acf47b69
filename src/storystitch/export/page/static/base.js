// The modules in this folder are joined into one, in the order that page/__init__.py lists, so no
// two may declare the same name. Users' words reach the document only as text nodes.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const byId = (id) => document.getElementById(id);

export const data = {};
export const readData = () => Object.assign(data, JSON.parse(byId("data").textContent));
readData();

export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`storystitch:${name}`, { detail }));

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// A side is one end of a match: [passage] or [passage, start, end]. Offsets count code points.
export function partsOf([passage, start = 0, end = 0]) {
  const characters = Array.from(data.passages[passage].text);
  return [[0, start], [start, end], [end]].map((range) => characters.slice(...range).join(""));
}

export const tellingOf = ([passage]) => data.passages[passage].telling;

// A passage that several episodes touch has a part in each.
export function partsInSynopsis(passage) {
  const parts = [];
  for (let part = byId(`text-${passage}`); part; part = byId(`text-${passage}-${parts.length + 1}`)) parts.push(part);
  return parts;
}

export function sourceLink(side) {
  const [passage] = side;
  const attributes = {
    class: "source",
    href: `#text-${passage}`,
    "data-colour": data.tellings[tellingOf(side)].colour,
  };
  return element("a", attributes, element("bdi", {}, data.passages[passage].citation));
}

export function quotation(side) {
  const [before, words, after] = partsOf(side);
  const text = element("span", data.tellings[tellingOf(side)].writing, before, element("b", {}, words), after);
  return element("p", { class: "quotation" }, sourceLink(side), " ", text);
}

// Storage is refused in some private windows and in a notebook's frame, and it can be full.
export function recall(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => JSON.parse(localStorage.getItem(key)));
  } catch {
    return [];
  }
}

export function store(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

// Episodes near the window take their true height only once they have been drawn in it.
export function nowAndOnceDrawn(scroll) {
  scroll();
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

document.body.classList.add("live");
