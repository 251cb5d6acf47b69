// Nothing is left out in silence, on the screen or on paper.

import { all, byId, data, element } from "./base.js";
import { listMoreMatches } from "./review.js";
import { searchBox } from "./search.js";
import { fitColumns, hiddenTellings } from "./tellings.js";
import { openView, viewName } from "./views.js";

const COLUMNS_ON_PAPER = 4;
let shutOnScreen = [];

export function sayWhatIsLeftOut(advice) {
  const names = new Intl.ListFormat("en").format([...hiddenTellings].map((n) => data.tellings[n].name));
  const words = searchBox.value.trim();
  const filter = byId("review-filter").selectedOptions[0];
  const notes = [
    [true, "on-paper", `This is one view of the story: ${viewName(openView())}.`],
    [names, "", `Hidden: ${names}. The order, the titles and the count of events still rest on every telling.`],
    [words, "on-paper", `Left out: all that does not match the search “${words}”.`],
    [openView().id === "review" && filter.index, "on-paper", `Left out: all but ${filter.text}.`],
    [advice.length, "", ...advice],
  ];
  const said = notes.filter(([applies]) => applies);
  byId("left-out").replaceChildren(
    ...said.map(([, kind, ...text]) => element("p", { class: `warning ${kind}` }, ...text)),
  );
}

addEventListener("beforeprint", () => {
  fitColumns(COLUMNS_ON_PAPER);
  if (openView().id === "review") listMoreMatches(Number.POSITIVE_INFINITY);
  shutOnScreen = all("details:not([open])", openView());
  for (const shut of shutOnScreen) shut.open = true;
});

addEventListener("afterprint", () => {
  fitColumns();
  for (const shut of shutOnScreen) shut.open = false;
});
