// Waiting for the user to point at the second of two things.

import { button, element, noticeTone, notify } from "./notices.js";

let waiting = null;

// `sort` is "passage" or "character".
export function pick(sort, prompt, onPicked) {
  globalThis.storystitch.closeInspector();
  waiting = { sort, onPicked };
  document.body.dataset.picking = sort;
  notify("picking", element("span", {}, prompt), button("Cancel", stop));
}

function stop() {
  waiting = null;
  delete document.body.dataset.picking;
  if (noticeTone() === "picking") notify("");
}

// Returns the function that was waiting for one of this sort, if any was.
export function picked(sort) {
  if (waiting?.sort !== sort) return null;
  const { onPicked } = waiting;
  stop();
  return onPicked;
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
