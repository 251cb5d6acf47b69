// Saving corrections, taking them back, and noticing those made elsewhere.

import { ask } from "./asking.js";
import { button, data, dialog, element, noticeTone, notify, quotation, showDialog } from "./notices.js";
import { hideFailure, inTurn, isWaiting, showFailure } from "./turns.js";

const WATCH_MILLISECONDS = 2500;
const historyKey = `storystitch history ${data.story}`;
// This tab's own changes, each as the change that takes it back.
const steps = JSON.parse(sessionStorage.getItem(historyKey)) ?? { undo: [], redo: [] };

export const state = () => JSON.parse(document.querySelector("#state").textContent);
export const route = (path, query) => `${path}?${new URLSearchParams({ story: data.story, ...query })}`;

function showSteps() {
  sessionStorage.setItem(historyKey, JSON.stringify(steps));
  for (const [name, stack] of Object.entries(steps)) document.getElementById(name).disabled = !stack.length;
}

// The page's own entry for a ruling, which quotes the tellings.
export function rulingShown(entry) {
  const copy = entry.cloneNode(true);
  for (const name of ["id", "hidden"]) copy.removeAttribute(name);
  copy.className = "ruling";
  copy.querySelector(".tools")?.remove();
  copy.prepend(takingBack(entry.dataset.correction));
  return copy;
}

export function takingBack(id) {
  const takeBack = () => {
    dialog.close();
    save({ drop: [id] }, "Taken back");
  };
  return element("span", { class: "tools" }, button("Take back", takeBack));
}

// Tellings may disagree on the order of two passages that do tell the same moment.
function parallelInstead({ add: [tried] = [] }, sides) {
  if (tried?.kind !== "link" || sides.some((side) => side.length > 1)) return "";
  return button("Mark them as parallel, and move neither", () => {
    dialog.close();
    rule({ ...tried, kind: "parallel" }, "Marked as parallel", sides);
  });
}

async function refuse(error, change, sides) {
  await catchUp().catch(() => {});
  notify("");
  const entries = (error.rivals ?? []).map((id) => document.querySelector(`main [data-correction="${id}"]`));
  const rivals = entries.filter(Boolean).map(rulingShown);
  const close = button("Close", () => dialog.close(), { class: "primary", autofocus: "" });
  showDialog(
    "That was not saved",
    ...sides.filter(([id]) => id in data.passages).map(quotation),
    element("p", { class: "warning reason" }, error.message),
    ...(rivals.length ? [element("h3", { class: "hint" }, "Earlier rulings on this"), ...rivals] : []),
    element("p", { class: "buttons" }, close, error.message.includes("→") ? parallelInstead(change, sides) : ""),
  );
}

// Returns the change that takes this one back, or nothing if it was refused.
async function send(change, sides) {
  notify("busy", "Saving…");
  try {
    const { html, inverse } = await ask(route("/change"), { change, seen: state().seen });
    globalThis.storystitch.swap(html);
    return inverse;
  } catch (error) {
    if (error.status !== 400 && error.status !== 409) throw error;
    await refuse(error, change, sides);
    return null;
  }
}

// `done` says what happened. A refusal quotes the `sides`.
export function save(change, done, sides = []) {
  return inTurn(async () => {
    const inverse = await send(change, sides);
    if (!inverse) return;
    steps.undo.push({ change: inverse, done });
    steps.redo = [];
    showSteps();
    notify("done", `${done}, and saved.`);
  });
}

export const rule = (correction, done, sides) => save({ add: [correction] }, done, sides);

function step(from, to, verb) {
  inTurn(async () => {
    if (!steps[from].length) return;
    const { change, done } = steps[from].at(-1);
    const inverse = await send(change, []);
    steps[from].pop(); // Even if it was refused, or it would block those beneath it.
    if (inverse?.drop.length || inverse?.reinstate.length) {
      steps[to].push({ change: inverse, done });
      notify("done", `${verb}: ${done.toLowerCase()}.`);
    } else if (inverse) notify("done", "That had already been changed elsewhere.");
    showSteps();
  });
}

const undo = () => step("undo", "redo", "Undone");
const redo = () => step("redo", "undo", "Redone");

async function catchUp(query = {}, wanted = () => true) {
  const { html } = await ask(route("/view", { revision: state().revision, ...query }));
  if (!html || !wanted()) return false;
  globalThis.storystitch.swap(html);
  return true;
}

// The page stays still under a user who is in the middle of something.
const isIdle = () =>
  !isWaiting() && !dialog.open && noticeTone() !== "picking" && !document.querySelector("#inspector.open");

function reconnect() {
  inTurn(async () => {
    notify("busy", "Connecting…");
    await catchUp();
    notify("");
  });
}

async function watch() {
  const { revision } = state();
  const wanted = () => isIdle() && state().revision === revision;
  try {
    if (!document.hidden && wanted()) {
      if (await catchUp({ unbidden: "" }, wanted))
        notify("done", "The story was changed elsewhere. This is how it now stands.");
      if (wanted()) hideFailure();
    }
  } catch (error) {
    if (wanted()) showFailure(error, reconnect);
  }
  setTimeout(watch, WATCH_MILLISECONDS);
}

document.querySelector("#undo").addEventListener("click", undo);
document.querySelector("#redo").addEventListener("click", redo);
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("input, dialog *")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});

showSteps();
setTimeout(watch, WATCH_MILLISECONDS);
