// A passage's likeliest partners that were not matched, and why not.

import { ask } from "./asking.js";
import { button, data, element, quotation } from "./notices.js";
import { route, rule } from "./saving.js";

function partnerCard(passage, { ref, why, path }) {
  const other = Object.keys(data.passages).find((id) => data.passages[id].ref === ref);
  const link = () => rule({ kind: "link", a: data.passages[passage].ref, b: ref }, "Linked", [[passage], [other]]);
  const reasons = [element("p", { class: "hint" }, why)];
  if (path) {
    const summary = element("summary", {}, "The timeline also has one before the other");
    reasons.push(element("details", { class: "hint" }, summary, element("p", { class: "reason" }, path)));
  }
  const attributes = { class: "partner", "data-telling": data.passages[other].telling };
  return element("article", attributes, element("div", {}, quotation([other]), ...reasons), button("Link", link));
}

async function found(passage) {
  try {
    const { partners } = await ask(route("/partners", { passage: data.passages[passage].ref }));
    return partners.length
      ? partners.map((one) => partnerCard(passage, one))
      : [element("p", { class: "hint" }, "There is none.")];
  } catch (error) {
    return [element("p", { class: "warning" }, error.message)];
  }
}

// It is open from the start for a passage that has no match at all.
export function partnersOf(passage) {
  const looking = element("p", { class: "hint" }, "Looking…");
  const fold = element("details", {}, element("summary", {}, "Likeliest partners that were not matched"), looking);
  fold.addEventListener("toggle", async () => looking.replaceWith(...(await found(passage))), { once: true });
  fold.open = !data.parallels.some(({ passages }) => passages.includes(passage));
  return fold;
}
