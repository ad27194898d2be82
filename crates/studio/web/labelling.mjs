// What the user's actions mean for a page, and what the running score says.

import { doubtOf } from "./chips.mjs";

export const UNJUDGED = "?";
/** Over how many pages the running score is taken. */
export const RECENT = 5;

/**
 * The user's label, or else the suggestion.
 * @param {Subject} subject
 * @returns {Mark}
 */
export function markOf({ label, why }) {
  if (label !== UNJUDGED) return { label, isSuggested: false };
  return { label: why?.value ?? "", isSuggested: true, doubt: why ? doubtOf(why) : undefined };
}

/**
 * What is drawn and can be selected during a task.
 * @param {OpenPage} page
 * @param {Task} task
 * @returns {Block[]}
 */
export function partsOf(page, task) {
  return task === "line_label" ? page.lines : page.blocks;
}

/** @param {(Block | Page)[]} subjects @param {string} to @returns {Change[]} */
export function assignment(subjects, to) {
  return subjects.filter((it) => it.label !== to).map((it) => ({ id: "id" in it ? it.id : null, from: it.label, to }));
}

/**
 * Gives what is shown to all that is not judged. Blocks or lines stay open while the page has neither a label nor a
 * suggestion for any, since nobody has then looked at them, and a class stays open unless one is suggested.
 * Looking through pages whose blocks are done saves nothing.
 * @param {OpenPage} page
 * @param {Task} task
 * @returns {Change[]}
 */
export function acceptance(page, task) {
  const parts = task === "label" || task === "line_label" ? partsOf(page, task) : [];
  const isBegun = parts.some((part) => part.why || part.label !== UNJUDGED);
  const hasClass = (task === "class" || (task === "label" && !page.wasDone)) && page.why;
  const open = [...(isBegun ? parts : []), ...(hasClass ? [page] : [])].filter((it) => it.label === UNJUDGED);
  return open.flatMap((subject) => assignment([subject], subject.why?.value ?? ""));
}

/** @param {OpenPage} page @param {Task} task */
export function isDone(page, task) {
  if (task === "class") return page.label !== UNJUDGED;
  const parts = task === "link" ? [] : partsOf(page, task);
  return parts.length > 0 ? parts.every((part) => part.label !== UNJUDGED) : page.isDone[task];
}

/**
 * The user's links or, until they have judged any on this page, the suggested ones.
 * @param {OpenPage} page
 */
export function shownLinks(page) {
  return page.links.filter((link) => !page.isDone.link || link.label === "true");
}

/** @param {OpenPage} page @param {Pick<Link, "from" | "to">} link @returns {Ends} */
export function endsOf(page, { from, to }) {
  return [page.blocks[from].id, page.blocks[to].id];
}

/**
 * All that accepting the page would save, as a text that changes when that does.
 * @param {OpenPage} page
 * @param {Task} task
 */
export function proposal(page, task) {
  const links = task === "link" && !page.isDone.link ? shownLinks(page).map((link) => endsOf(page, link)) : [];
  return JSON.stringify([acceptance(page, task), links]);
}

/** @param {Trial[]} trials */
export function tally(trials) {
  const sum = (/** @type {"right" | "total"} */ field) => trials.reduce((all, trial) => all + trial[field], 0);
  return { right: sum("right"), total: sum("total"), share: sum("right") / sum("total") };
}

/** @param {Trial[]} trials */
export function advice(trials) {
  if (trials.length < RECENT) return { canStop: false, text: "Too few pages to tell. Go on." };
  if (tally(trials.slice(-RECENT)).share >= 0.95) {
    return { canStop: true, text: "You can stop: even the hardest pages need few corrections." };
  }
  const [earlier, later] = [trials.slice(-4 * RECENT, -2 * RECENT), trials.slice(-2 * RECENT)];
  if (trials.length >= 4 * RECENT && tally(later).share < tally(earlier).share + 0.01) {
    return { canStop: true, text: "The last ten pages were no better than the ten before. More will add little." };
  }
  return { canStop: false, text: "There is more to learn. Go on." };
}
