// Drawing the open page, what lies over it, and the reasons for what is selected.

import { doubtOf } from "./chips.mjs";
import { byId, counted, fill, h, set } from "./dom.mjs";
import { GLANCE_MS } from "./judging.mjs";
import { acceptance, isDone, markOf, shownLinks } from "./labelling.mjs";
import { drawLinkList, linkAt } from "./linking.mjs";
import { labelKeys } from "./names.mjs";
import { arrowLayer } from "./overlays.mjs";
import { blockHeading, boundBlocks, explanation } from "./reasons.mjs";
import { usersText } from "./rules.mjs";
import { act, parts, select, selection, session, tell } from "./session.mjs";
import { drawToolbar, shapingLayer } from "./shaping.mjs";
import { Sheet } from "./sheet.mjs";
import { canGoBack } from "./travel.mjs";

export const sheet = new Sheet(byId("sheet"), pick);
const overlay = h("div", "overlay");
/** @type {Canvas | undefined} */
let lastCanvas;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let glanceTimer;

sheet.overlay = (/** @type {Canvas} */ canvas) => {
  lastCanvas = canvas;
  drawOverlay();
  return [overlay];
};

/** What stands in place of reasons while nothing is selected. */
const TASK_HINTS = {
  label: "Select a block to label it, and to see why it got its suggestion.",
  class: "Give the page a class with its key, and press Enter.",
  line_label: "Select a line to label it, and to see why it got its suggestion.",
  link: "Click a block, and then the block that it leads to. Select an arrow to see why it is suggested.",
};

/** @param {number[]} picked @param {boolean} isAdded */
function pick(picked, isAdded) {
  if (session.task === "link") return act(() => linkAt(picked.at(-1)));
  if (session.task === "class") return picked.length > 0 && tell("To label blocks, choose Blocks above.");
  const others = isAdded ? session.selected.filter((at) => !picked.includes(at)) : [];
  const isTakenOut = isAdded && picked.length === 1 && others.length < session.selected.length;
  select(isTakenOut ? others : [...others, ...picked]);
}

export function drawStage() {
  const { page, walk } = session;
  sheet.show({ ...page, blocks: parts() }, parts().map(markInTask), labelKeys());
  fill(byId("page-name"), page.name);
  fill(byId("page-status"), pageStatus().filter(Boolean).join(" · "));
  byId("walk").hidden = !walk;
  fill(byId("walk-place"), walk && `${walk.at + 1} of ${walk.stops.length.toLocaleString("en")}: ${walk.title}`);
  set(byId("order"), { "aria-pressed": session.showsOrder });
  byId("back", "button").disabled = !canGoBack();
  drawAccept();
}

/** Accepting a class or links saves no label, so suggestions are left out, or shown without their doubts. @param {Block} part */
function markInTask(part) {
  if (session.task === "class") return markOf({ ...part, why: null });
  return session.task === "link" ? { ...markOf(part), doubt: undefined } : markOf(part);
}

function pageStatus() {
  const { page, task } = session;
  const ofClass = markOf(page);
  const className = `class ${ofClass.label || "none"}${ofClass.isSuggested ? " suggested" : ""}`;
  const withClass = (task === "label" || task === "class") && (page.why || !ofClass.isSuggested) && className;
  if (isDone(page, task)) return ["✓ done", withClass];
  if (task === "class") return [withClass || "no class yet", page.why && doubtOf(page.why) !== undefined && "in doubt"];
  if (task === "link") return [`${counted(shownLinks(page).length, "link")} suggested`];
  if (parts().length === 0) return [task === "label" ? "a blank page" : "no lines", withClass];
  const open = parts()
    .map(markOf)
    .filter((mark) => mark.isSuggested);
  const doubts = open.filter((mark) => mark.doubt !== undefined).length;
  const suggested = `${open.filter((mark) => mark.label).length} suggested`;
  const unjudged = counted(open.length, task === "label" ? "open block" : "open line");
  return [parts().some((part) => part.why) ? suggested : unjudged, doubts > 0 && `${doubts} in doubt`, withClass];
}

/** The button is faint for as long as it would refuse. */
function drawAccept() {
  const { page, task, shownAt } = session;
  const saves = !isDone(page, task) || acceptance(page, task).length > 0;
  const wait = saves ? shownAt + GLANCE_MS - performance.now() : 0;
  byId("accept-name").textContent = saves ? "Accept" : "Next page";
  set(byId("accept"), { "aria-disabled": wait > 0 });
  clearTimeout(glanceTimer);
  if (wait > 0 && wait < Infinity) glanceTimer = setTimeout(drawAccept, wait);
}

/** @param {number} [rule] one whose blocks are to be pointed out */
export function drawSelection(rule) {
  const { page, task, selected, selectedLink } = session;
  const { why } = selectedLink ?? selection().at(-1) ?? page;
  const isCovered = (/** @type {Block} */ part) => part.why?.fired.some((it) => it.rule === rule && it.holds);
  const covered = [...parts().keys()].filter((at) => isCovered(parts()[at]));
  // A rule's variables are shown on blocks.
  const bound = task === "label" || task === "class" ? boundBlocks(why, selected.at(-1)) : [];
  sheet.select(selectedLink ? [selectedLink.from, selectedLink.to] : selected, bound, covered);
  drawOverlay();
  drawToolbar();
  drawLinkList();
  if (rule === undefined) fill(byId("why"), ...reasonsShown());
}

function drawOverlay() {
  if (lastCanvas) fill(overlay, arrowLayer(lastCanvas), shapingLayer(lastCanvas));
}

function reasonsShown() {
  const { page, task, selected, selectedLink, linkStart } = session;
  /** @type {(subject: Subject, concept: string) => import("./dom.mjs").Child[]} */
  const reasons = ({ why }, concept) => (why ? explanation(why, concept, page.rules, labelKeys()) : []);
  const hint = (/** @type {string} */ text) => h("p", "muted", text);
  if (selectedLink) {
    const ends = [selectedLink.from, selectedLink.to].map((at) => page.blocks[at]);
    const quotes = ends.map((block) => usersText("blockquote", "", block.text || block.id));
    return [h("h2", "", "Link"), quotes, reasons(selectedLink, "link")];
  }
  const part = selection().at(-1);
  if (!part) {
    const ofClass = task === "label" || task === "class" ? reasons(page, "class") : [];
    return [h("h2", "", "Page"), ofClass.length > 0 ? ofClass : hint(TASK_HINTS[task])];
  }
  if (task !== "link") {
    return [blockHeading(part), selected.length > 1 && hint(`and ${selected.length - 1} more`), reasons(part, task)];
  }
  const toStart = "Press L to start a link here.";
  const toEnd = "Now click the block that the link leads to, or move there and press L. Esc cancels.";
  return [blockHeading(part), hint(linkStart === undefined ? toStart : toEnd)];
}
