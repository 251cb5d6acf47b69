// A form marked data-job starts long work, which is shown with a progress bar until it leads on.

import { ask, pause } from "./asking.js";

const dialog = document.querySelector("#working");
const [stage, bar, note, failure, closing] = dialog.children;

async function follow(form) {
  const fields = new FormData(form);
  const { job } = await ask(form.action, fields.has("file") ? fields : new URLSearchParams(fields));
  for (;;) {
    const state = await ask(`/jobs/${job}`);
    if (state.error) throw new Error(state.error);
    if (state.next) return state.next;
    stage.textContent = `${state.stage}…`;
    note.textContent = state.notes.at(-1) ?? "";
    // How long a stage takes is not known, so the bar slows as it nears the stage's end.
    bar.value += (state.reach - bar.value) / 12;
    await pause(0.25);
  }
}

function show(error) {
  stage.textContent = error ? "That did not work" : "Starting…";
  failure.textContent = error?.message ?? "";
  note.textContent = "";
  bar.value = 0;
  bar.hidden = Boolean(error);
  failure.hidden = closing.hidden = !error;
  if (!dialog.open) dialog.showModal();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-job]")) return;
  event.preventDefault();
  show();
  follow(event.target).then((next) => location.assign(next), show);
});

dialog.addEventListener("cancel", (event) => closing.hidden && event.preventDefault());
addEventListener("pageshow", () => dialog.close());

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copy) return;
  await navigator.clipboard.writeText(target.dataset.copy);
  target.textContent = "Copied";
});
