// Speaking to the user: a line at the foot of the window, and a dialog for questions and refusals.

export const { data, element, quotation } = globalThis.storystitch;
const notice = document.querySelector("#notice");
export const dialog = document.querySelector("#question");
let fading;

export function button(name, onClick, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, name);
  made.addEventListener("click", (event) => {
    event.stopPropagation(); // The page would take it for a click outside its inspector.
    onClick();
  });
  return made;
}

// Only news of success goes away by itself.
export function notify(tone, ...parts) {
  clearTimeout(fading);
  notice.className = tone;
  notice.replaceChildren(...parts);
  notice.hidden = !parts.length;
  if (tone === "done") fading = setTimeout(() => notify(""), 4000);
}

export const noticeTone = () => notice.className;

export function showDialog(title, ...parts) {
  dialog.replaceChildren(element("h2", { id: "asked" }, title), ...parts);
  if (!dialog.open) dialog.showModal();
}

// `input` is an input or a select. `onAnswer` gets its value.
export function askFor(title, label, input, onAnswer, ...context) {
  const save = element("button", { class: "primary" }, "Save");
  const form = element(
    "form",
    {},
    element("label", {}, element("span", { class: "hint" }, label), input),
    element(
      "p",
      { class: "buttons" },
      save,
      button("Cancel", () => dialog.close()),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    onAnswer(input.value);
  });
  showDialog(title, ...context, form);
  input.focus();
  input.select?.();
}

export const textInput = (value = "") => element("input", { type: "text", dir: "auto", required: "", value });

dialog.addEventListener("click", ({ target }) => target.closest("a") && dialog.close());
