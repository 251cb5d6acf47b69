// The scripts in this folder are joined into one module, in the order that page/__init__.py lists.
// Users' words reach the document only as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// A side is one end of a match: [passage] or [passage, start, end]. Offsets count code points.
function partsOf([passage, start = 0, end = 0]) {
  const characters = Array.from(data.passages[passage].text);
  return [[0, start], [start, end], [end]].map((range) => characters.slice(...range).join(""));
}

function sourceLink([passage]) {
  const { anchor, citation, telling } = data.passages[passage];
  const attributes = { class: "source", href: `#${anchor}`, "data-colour": data.tellings[telling].colour };
  return element("a", attributes, element("bdi", {}, citation));
}

document.body.classList.add("live");
