// One view shows at a time. Following a link opens the view that holds its target.

import { all, byId, nowAndOnceDrawn, one } from "./base.js";
import { closeInspector } from "./inspector.js";
import { sayWhatIsLeftOut } from "./omissions.js";
import { search, searchBox } from "./search.js";
import { showTellingsOf } from "./tellings.js";

const OWN_SOURCE = "td:nth-child(3) > :first-child .source";
const toolbar = byId("toolbar");
export const openView = () => one(".view:not([hidden])");
export const viewName = (view) => view.getAttribute("aria-label");

export function showView(chosen) {
  const views = all(".view");
  if (views.every((view) => view.hidden === (view !== chosen))) return;
  for (const view of views) view.hidden = view !== chosen;
  one("#views [aria-current]")?.removeAttribute("aria-current");
  one(`#views [href="#${chosen.id}"]`).setAttribute("aria-current", "page");
  closeInspector();
  search();
}

export function scrollToView() {
  const top = one("main").offsetTop - toolbar.offsetHeight;
  if (scrollY > top) scrollTo(0, top);
}

export function reveal(target) {
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  one(".arrived")?.classList.remove("arrived");
  target.classList.add("arrived");
  const block = target.matches(".episode, .topic") ? "start" : "center";
  nowAndOnceDrawn(() => target.scrollIntoView({ block }));
}

// Corrections renumber episodes and rows, so their addresses name a passage: "reading@text-…".
function lastingAddress(target) {
  const view = target.closest(".view")?.id;
  const wholePassages = (within) => all(".passage", within).filter(({ id }) => !/-.*-/.test(id));
  if (target.matches(".episode")) {
    const [first] = wholePassages(byId(target.id.replace(view, "synopsis")));
    return first ? `${view}@${first.id}` : target.id;
  }
  const own = target.matches("#chronology tr") && one(OWN_SOURCE, target);
  return own ? `${view}@${own.hash.slice(1)}` : target.id;
}

function targetAt(address) {
  const [view, anchor] = address.split("@");
  if (!anchor) return byId(address) ?? byId(address.replace(/^(text-\w+)-\d+$/, "$1"));
  const row = view === "chronology" && all(`#chronology ${OWN_SOURCE}`).find(({ hash }) => hash === `#${anchor}`);
  return row
    ? row.closest("tr")
    : (byId(byId(anchor)?.closest(".episode").id.replace("synopsis", view)) ?? byId(anchor));
}

export function drawLinks() {
  for (const link of all("#picture .column, .number, .lanes .mark")) {
    link.setAttribute("href", `#${lastingAddress(byId(link.getAttribute("href").slice(1)))}`);
  }
}

export function goTo(address) {
  const target = targetAt(address);
  const view = target?.closest(".view");
  showView(view ?? one(".view"));
  if (address && !target) sayWhatIsLeftOut(["The link that you followed leads to words that this page no longer has."]);
  if (!view || target === view) return scrollToView();
  showTellingsOf(target);
  if (target.closest(".missed")) {
    searchBox.value = "";
    search();
  }
  reveal(target);
  const focused = one(":scope > a.id", target) ?? target;
  if (focused === target) target.tabIndex = -1;
  focused.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const inOpenView = link.dataset.episode && `${openView().id}-${link.dataset.episode}`;
  const id = byId(inOpenView) ? lastingAddress(byId(inOpenView)) : link.getAttribute("href").slice(1);
  // A notebook's frame has no address of its own to change.
  if (location.protocol !== "about:") history.pushState(null, "", `#${id}`);
  goTo(id);
});

addEventListener("hashchange", () => goTo(location.hash.slice(1)));

new ResizeObserver(() => {
  document.documentElement.style.setProperty("--toolbar", `${toolbar.offsetHeight}px`);
}).observe(toolbar);

// Tab stops once at the picture. Its caption names the episode that is pointed at.
export function drawPicture() {
  const caption = one("#picture figcaption");
  const legend = caption.textContent;
  for (const [n, column] of all("#picture .column").entries()) {
    column.setAttribute("tabindex", n ? -1 : 0);
    column.onpointerenter = column.onfocus = () => {
      caption.style.minHeight = `${caption.offsetHeight}px`;
      caption.textContent = column.getAttribute("aria-label");
    };
    column.onpointerleave = column.onblur = () => {
      caption.textContent = legend;
    };
  }
}
