// The ways from a rule, a value or a cell of the scores to its decisions, and what is said of those.

import { counted, h, set } from "./dom.mjs";
import { CASES, cases, data, filterOf, tallies, unitOf, valueChip } from "./findings.mjs";
import { linkTo } from "./place.mjs";

/**
 * As in "12 of 340 blocks", or "all 12 blocks".
 * @param {Pick<Filter, "shown" | "total" | "concept">} filter
 */
export function shownInWords({ shown, total, concept }) {
  const all = counted(total, unitOf(concept));
  if (shown < total) return `${shown.toLocaleString("en")} of ${all}`;
  return total === 1 ? `the one ${unitOf(concept)}` : `all ${all}`;
}

/**
 * A link to the decisions that `place` picks out, or plain text if the report holds none of them.
 * @param {string} classes
 * @param {Place} place
 * @param {import("./dom.mjs").Child[]} children
 */
export function linkToCases(classes, place, ...children) {
  const filter = filterOf(place);
  if (!filter) return set(h("span", classes, children), { title: "None is shown in this report" });
  return set(linkTo(classes, { ...place, view: CASES }, children), { title: `Show ${shownInWords(filter)}` });
}

/**
 * What stands over the pages or rows while some are picked out.
 * @param {Place} place
 * @param {Filter} filter
 */
export function filterBanner(place, filter) {
  const { rule, value = "", truth } = place;
  const named = (/** @type {string} */ it) => valueChip(filter.concept, it);
  const ofValue = truth === undefined ? ["Decided ", named(value)] : ["True ", named(truth), " decided ", named(value)];
  const subject = rule === undefined ? ofValue : ["Covered by ", linkTo("", { ...place, view: "rules" }, rule)];
  const spread = unitOf(filter.concept) === "block" && `, on ${counted(filter.cases.length, "page")}`;
  return [
    h("span", "subject", subject),
    h("span", "muted", `Showing ${shownInWords(filter)}`, spread),
    linkTo("clear", { view: CASES, at: place.at, block: place.block }, "Show all"),
  ];
}

/** Which pages or rows the report holds, and in what order. */
export function selectionInWords() {
  const total = data.unit === "page" ? data.pageCount : data.rowCount;
  const hasTruth = tallies.some((tally) => tally.scores);
  const order = hasTruth ? "Mistakes (✕) come first, then doubts (?)." : "Doubts (?) come first.";
  const all = counted(total, data.unit);
  if (total === 1) return `${all}.`;
  if (cases.length === total) return `All ${all}. ${order}`;
  return `${cases.length.toLocaleString("en")} of ${all}: the worst, and some of each kind. ${order}`;
}
