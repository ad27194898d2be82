// The panel beside the pages or rows: the reasons for a decision, and how often each value was decided.

import { h } from "./dom.mjs";
import { CASES, countOf, data, filterOf, isMistake, labels, tallies, valueChip, valuesOf } from "./findings.mjs";
import { linkToCases } from "./links.mjs";
import { explanation } from "./reasons.mjs";

/**
 * @param {Verdict} verdict
 * @param {Place} here its case and block, which stay selected if they are among those of a rule that is followed
 * @param {import("./place.mjs").Journey} journey
 */
export function verdictPanel(verdict, here, journey) {
  const { concept, truth = "", why } = verdict;
  const onRule = (/** @type {number} */ at) => {
    const place = { ...here, rule: data.rules[at].name };
    // Of a rule that covers nothing here, there is only its card to show.
    journey.go({ ...place, view: filterOf(place) ? CASES : "rules" });
  };
  return [
    isMistake(verdict) && h("p", "verdict mistake", h("b", "", "✕ Should be"), valueChip(concept, truth)),
    ...explanation(why, concept, data.rules, labels, onRule),
  ];
}

/** A section for each concept. A page's class has the overview in its place. */
export function legends() {
  const listed = tallies.filter(({ concept }) => data.unit !== "page" || concept === "label");
  return listed.map(({ concept, decided }) => {
    const entry = (/** @type {string} */ value) => {
      const count = h("span", "number", countOf(decided, value).toLocaleString("en"));
      return linkToCases("row", { concept, value }, valueChip(concept, value), count);
    };
    const hasNone = data.unit === "page" || countOf(decided, "") > 0;
    const heading = h(
      "h2",
      "",
      data.unit === "page" ? "Labels" : concept,
      h("span", "muted", `as decided for all ${CASES}`),
    );
    return h("section", "legend", heading, valuesOf(concept).map(entry), hasNone && entry(""));
  });
}
