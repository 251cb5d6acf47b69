// The story's page, made editable: its episodes, characters, dates, rulings and verdicts.

import { askFor, button, data, element, textInput } from "./notices.js";
import "./passage_tools.js";
import { pick, picked } from "./picking.js";
import { rule, save, takingBack } from "./saving.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const tools = (...buttons) => element("span", { class: "tools" }, ...buttons);

function addEpisodeTools(episode) {
  const { first, last } = episode.dataset;
  const heading = episode.querySelector("h2");
  const retitle = (title) => rule({ kind: "rename", a: first, title }, "Retitled");
  const title = heading.querySelector("bdi").textContent;
  const buttons = [button("Retitle", () => askFor("Retitle this episode", "Its title", textInput(title), retitle))];
  const next = episode.nextElementSibling?.dataset.first;
  if (next)
    buttons.push(button("Join with the next", () => rule({ kind: "join", a: last, b: next }, "Episodes joined")));
  heading.append(tools(...buttons));
}

function addCharacterTools({ name, refs }, n) {
  const row = document.querySelector(`#cast-${n + 1}`);
  const [a] = Object.values(refs);
  const rename = (title) => rule({ kind: "name", a, title }, "Renamed");
  const unite = (b) => rule({ kind: "unite", a, b }, "Characters joined");
  const part = (b) => rule({ kind: "part", a: Object.values(refs).find((ref) => ref !== b), b }, "Characters parted");
  const tellings = () =>
    element("select", {}, ...Object.entries(refs).map(([telling, ref]) => new Option(telling, ref)));
  const join = () => {
    const onPicked = picked("character");
    if (onPicked) onPicked(a);
    else pick("character", `Click the character who is the same as ${name}.`, unite);
  };
  row.querySelector("th").append(
    tools(
      button("Rename", () => askFor("Rename this character", "Its name", textInput(name), rename)),
      button("Join…", join),
      Object.keys(refs).length > 1
        ? button("Part…", () => askFor(`Part ${name}`, "It is someone else in", tellings(), part))
        : "",
    ),
  );
  row.addEventListener("click", ({ target }) => target.closest("a") || picked("character")?.(a));
}

function addDateTool(event) {
  const date = (title) => rule({ kind: "date", a: event.dataset.ref, title }, "Dated");
  const ask = () => askFor("When did this happen?", "As in 2024-04-09, 2024-04 or 2024", textInput(), date);
  event.querySelector("h3").append(tools(button("Date…", ask)));
}

document.addEventListener("storystitch:drawn", () => {
  document.body.classList.add("correctable");
  all(".episode[data-first]").forEach(addEpisodeTools);
  all(".development[data-ref]").forEach(addDateTool);
  data.characters.forEach(addCharacterTools);
  for (const entry of all("main [data-correction]")) entry.prepend(takingBack(entry.dataset.correction));
});

globalThis.storystitch.hooks.decide = async (match, kind) => {
  const cards = () => all(`[data-match="${match.id}"]`);
  if (cards().some((card) => card.ariaBusy)) return;
  for (const card of cards()) card.ariaBusy = "true";
  const done = { unlink: "Rejected", dismiss: "Dismissed", confirm: "Confirmed" }[kind] ?? "Accepted";
  await save({ add: match.pairs.map(([a, b]) => ({ kind, a, b })) }, done, match.sides);
  for (const card of cards()) card.ariaBusy = null;
};
