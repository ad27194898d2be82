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

/** @param {Page} page @param {number | null} block @returns {Subject} */
export function subjectOf(page, block) {
  return block === null ? page : page.blocks[block];
}

/**
 * @param {Page} page
 * @param {(number | null)[]} blocks
 * @param {string} to
 * @returns {Change[]}
 */
export function assignment(page, blocks, to) {
  return blocks.map((block) => ({ block, from: subjectOf(page, block).label, to })).filter((it) => it.from !== to);
}

/**
 * Gives all that is not judged what was suggested on `seen`. A class stays open unless one was suggested.
 * @param {Page} page
 * @param {Page} seen the same page, as it was shown
 * @returns {Change[]}
 */
export function acceptance(page, seen) {
  const all = [...page.blocks.keys(), ...(seen.why ? [null] : [])];
  const open = all.filter((block) => subjectOf(page, block).label === UNJUDGED);
  return open.map((block) => ({ block, from: UNJUDGED, to: subjectOf(seen, block).why?.value ?? "" }));
}

/** @param {Change[]} changes @returns {Change[]} */
export function reversal(changes) {
  return changes.map(({ block, from, to }) => ({ block, from: to, to: from }));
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
