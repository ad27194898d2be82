// The report's frame: its tabs, and where the focus and the keys go.

import { byId, counted, fill, percent, set } from "./dom.mjs";
import { CASES, data, filterOf, tallies, tallyOf } from "./findings.mjs";
import { legends } from "./inspector.mjs";
import { filterBanner, selectionInWords } from "./links.mjs";
import { classOverview } from "./overview.mjs";
import { PageView } from "./pageview.mjs";
import { Journey, addressOf, linkTo } from "./place.mjs";
import { RowView } from "./rowview.mjs";
import { ruleSections } from "./ruleview.mjs";
import { scoreSections } from "./scores.mjs";

document.querySelectorAll(data.unit === "page" ? ".for-rows" : ".for-pages").forEach((part) => part.remove());
const journey = new Journey(arrive);
/** @type {CaseView} */
const caseView = data.unit === "page" ? new PageView(data, journey) : new RowView(data, journey);
const mainScores = tallies.find((tally) => tally.scores)?.scores;

/** @type {Map<string, HTMLElement>} The views that this report has, in the order of their tabs. */
const views = new Map();
if (data.unit === "page" && tallyOf("class")) views.set("overview", fill(byId("view-overview"), classOverview(data)));
views.set(CASES, byId("view-cases"));
views.set("rules", fill(byId("view-rules"), ruleSections()));
if (mainScores) views.set("scores", fill(byId("view-scores"), scoreSections()));
/** Where there are mistakes to show, they come first. */
const firstView = views.has("overview") && !mainScores ? "overview" : CASES;

/** @type {string | undefined} */
let currentView;
/** @type {Map<string, HTMLElement>} In each view, what had the focus when the reader left. */
const leftFrom = new Map();

function drawFrame() {
  document.title = `${data.title} · indubi report`;
  fill(byId("title"), data.title);
  const sizes =
    data.unit === "page"
      ? [counted(data.pageCount, "page"), counted(data.blockCount, "block")]
      : [counted(data.rowCount, data.unit)];
  const facts = [
    ...sizes,
    counted(data.rules.length, "rule"),
    mainScores && `mean F1 ${percent(mainScores.macroF1)}`,
    data.unread && `${counted(data.unread, "input")} not read`,
  ];
  fill(byId("summary"), facts.filter(Boolean).join(" · "));
  const tab = (/** @type {string} */ view) => set(linkTo("", { view }, view), { id: `tab-${view}` });
  fill(byId("tabs"), [...views.keys()].map(tab));
  fill(byId("selection"), selectionInWords());
  byId("why").after(...legends());
}

/** @param {boolean} isByLink */
function arrive(isByLink) {
  const { place } = journey;
  const view = place.view !== undefined && views.has(place.view) ? place.view : firstView;
  const isNewView = view !== currentView;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (currentView && views.get(currentView)?.contains(focused)) leftFrom.set(currentView, focused);
  currentView = view;
  for (const [name, element] of views) {
    element.hidden = name !== view;
    set(byId(`tab-${name}`), { href: addressOf({ ...place, view: name }), "aria-current": name === view });
  }
  if (view === CASES) showCases(place, isNewView || isByLink);
  else showDocument(view, place, isByLink);
}

/** @param {Place} place @param {boolean} takesFocus */
function showCases(place, takesFocus) {
  const filter = filterOf(place);
  fill(byId("filter"), filter && filterBanner(place, filter));
  byId("selection").hidden = filter !== undefined;
  fill(byId("next-name"), filter ? "Next of these" : "Next mistake or doubt");
  caseView.draw({ ...place, view: CASES });
  // What had the focus may just have been drawn anew.
  if (takesFocus || document.activeElement === document.body) caseView.host.focus({ preventScroll: true });
}

/** A view that is read from top to bottom. @param {string} view @param {Place} place @param {boolean} isByLink */
function showDocument(view, place, isByLink) {
  const element = byId(`view-${view}`);
  const card = view === "rules" ? byId(`rule-${data.rules.findIndex((it) => it.name === place.rule)}`) : null;
  element.querySelectorAll(".rule").forEach((it) => it.classList.toggle("current", it === card));
  const { scroll } = journey;
  ((!isByLink && leftFrom.get(view)) || card || element).focus({ preventScroll: true });
  if (scroll !== undefined) element.scrollTop = scroll;
  else card?.scrollIntoView({ block: "center" });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isPress = event.key === " " && /** @type {Element} */ (event.target).closest("button, summary");
  const action = caseView.keys[event.key];
  if (!action || isPress || event.ctrlKey || event.metaKey || event.altKey || currentView !== CASES) return;
  event.preventDefault();
  action(event);
}

drawFrame();
addEventListener("keydown", onKey);
for (const control of document.querySelectorAll("button[data-key]")) {
  control.addEventListener("click", (event) => {
    // After a click, Space must mean the next mistake again, and not this button.
    if (/** @type {MouseEvent} */ (event).detail > 0) caseView.host.focus({ preventScroll: true });
    caseView.keys[control.getAttribute("data-key") ?? ""](/** @type {MouseEvent} */ (event));
  });
}
for (const element of document.querySelectorAll(".wide")) {
  element.addEventListener("scrollend", () => element.checkVisibility() && (journey.scroll = element.scrollTop));
}
arrive(false);
