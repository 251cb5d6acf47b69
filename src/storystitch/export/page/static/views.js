// One view shows at a time. Following a link opens the view that holds its target.

const toolbar = one("#toolbar");
const views = all(".view");
const openView = () => views.find((view) => !view.hidden);

function showView(chosen) {
  if (views.every((view) => view.hidden === (view !== chosen))) return;
  for (const view of views) view.hidden = view !== chosen;
  one("nav [aria-current]")?.removeAttribute("aria-current");
  one(`nav [href="#${chosen.id}"]`).setAttribute("aria-current", "page");
  closeInspector();
  search();
}

function scrollToView() {
  const top = one("main").offsetTop - toolbar.offsetHeight;
  if (scrollY > top) scrollTo(0, top);
}

function reveal(target) {
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  one(".arrived")?.classList.remove("arrived");
  target.classList.add("arrived");
  const block = target.matches(".episode, .topic") ? "start" : "center";
  target.scrollIntoView({ block });
  // Episodes near the target take their true height only once they come into view.
  requestAnimationFrame(() => requestAnimationFrame(() => target.scrollIntoView({ block })));
}

function goTo(id) {
  const target = document.getElementById(id);
  const view = target?.closest(".view");
  showView(view ?? views[0]);
  if (!view || target === view) return scrollToView();
  showTellingOf(target);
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
  const id = document.getElementById(inOpenView) ? inOpenView : link.getAttribute("href").slice(1);
  // A notebook's frame has no address of its own to change.
  if (location.protocol !== "about:") history.pushState(null, "", `#${id}`);
  goTo(id);
});

addEventListener("hashchange", () => goTo(location.hash.slice(1)));

new ResizeObserver(() => {
  document.documentElement.style.setProperty("--toolbar", `${toolbar.offsetHeight}px`);
}).observe(toolbar);

const caption = one("#picture figcaption");
const legend = caption.textContent;
for (const column of all("#picture .column")) {
  for (const type of ["pointerenter", "focus"]) {
    column.addEventListener(type, () => {
      caption.style.minHeight = `${caption.offsetHeight}px`;
      caption.textContent = column.getAttribute("aria-label");
    });
  }
  for (const type of ["pointerleave", "blur"]) {
    column.addEventListener(type, () => (caption.textContent = legend));
  }
}

// Once all the scripts have defined their parts.
queueMicrotask(() => goTo(location.hash.slice(1)));
