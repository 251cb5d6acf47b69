// Files and pasted text. Each is read at once and shown as it was read, before anything is stored.

import { ask } from "./asking.js";

const area = document.querySelector("#gathering");
const form = document.querySelector("#gathered");
const cards = new Map(); // Each card's reading, or null while it has none.
let queue = Promise.resolve();

function update() {
  const readings = [...cards.values()];
  for (const input of form.querySelectorAll("[name=reading]")) input.remove();
  for (const { key } of readings.filter(Boolean)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "reading", value: key }));
  }
  // A file that could not be read must be mended or left out, so that none goes missing unseen.
  const button = form.querySelector(".primary");
  button.disabled = !readings.length || readings.includes(null);
  const { original } = form.elements;
  const names = readings.flatMap((reading) => reading?.names ?? []);
  original?.replaceChildren(...names.map((name) => new Option(name, name, false, name === original.value)));
}

function record(card, reading) {
  const old = cards.get(card);
  if (old) ask(`/readings/${old.key}/discard`, {}).catch(() => {});
  if (card.isConnected) cards.set(card, reading);
  else cards.delete(card);
  update();
}

async function upload(card, file) {
  if (file.size > area.dataset.most) throw new Error(area.dataset.tooLarge);
  const body = new FormData(card.querySelector("form"));
  const content = await file.arrayBuffer().catch(() => {
    throw new Error("This cannot be opened. If it is a folder, drop the files that are in it.");
  });
  body.append("file", new Blob([content]), file.name);
  return ask("/readings", body);
}

function read(card, file) {
  const outcome = card.querySelector(".outcome");
  const say = (className, textContent) =>
    outcome.replaceChildren(Object.assign(document.createElement("p"), { className, textContent }));
  say("hint", "Reading…");
  record(card, null);
  queue = queue.then(async () => {
    try {
      const reading = await upload(card, file);
      outcome.innerHTML = reading.html;
      record(card, reading.key ? reading : null);
    } catch (error) {
      say("warning", error.message);
    }
    card.classList.toggle("unread", !cards.get(card));
  });
}

function add(file, name = "") {
  const card = document.querySelector("#file").content.firstElementChild.cloneNode(true);
  card.querySelector("bdi").textContent = file.name;
  card.querySelector("[name=name]").value = name;
  card.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    read(card, file);
  });
  card.querySelector(".discard").addEventListener("click", () => {
    card.remove();
    record(card, null);
  });
  area.querySelector("#files").append(card);
  read(card, file);
}

area.querySelector("[type=file]").addEventListener("change", ({ target }) => {
  for (const file of target.files) add(file);
  target.value = "";
});

area.querySelector("#paste form").addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, text } = Object.fromEntries(new FormData(event.target));
  add(new File([text], `${name}.txt`), name);
  event.target.reset();
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    area.classList.toggle("dragging", type === "dragover");
    if (type === "drop") for (const file of event.dataTransfer.files) add(file);
  });
}
