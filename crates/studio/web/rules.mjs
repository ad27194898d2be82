// Rules, each as a card.

import { h, set, svg } from "./dom.mjs";
import { chip, classChip, tone } from "./chips.mjs";

/** The concepts of pages, in the order in which their rules are listed. The first two give labels. */
const CONCEPTS = ["label", "line_label", "class", "link"];

/** @type {Map<string, string>} */
const LINK_VALUES = new Map([
  ["true", "linked"],
  ["false", "not linked"],
  ["", "not linked"],
]);

/** @param {string} concept */
function givesLabels(concept) {
  return CONCEPTS.slice(0, 2).includes(concept);
}

/**
 * A value as it is called in running text.
 * @param {Pick<Rule, "concept" | "value">} rule
 */
export function valueName({ concept, value }) {
  const none = givesLabels(concept) ? "no label" : concept === "class" ? "no class" : "no value";
  return (concept === "link" && LINK_VALUES.get(value)) || value || none;
}

/** @param {string[]} labels @param {Pick<Rule, "concept" | "value">} rule */
export function conclusion(labels, rule) {
  return givesLabels(rule.concept) ? chip(labels, rule.value) : classChip(valueName(rule));
}

/**
 * How the rules come to their decisions, in a few sentences for each concept.
 * @param {Rule[]} rules all of a model's
 */
export function howRulesDecide(rules) {
  return rules.flatMap((rule) => rule.method ?? []).join(" ");
}

/**
 * An element for what a user wrote, which runs in its own direction.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} classes
 * @param {string} text
 */
export function usersText(tag, classes, text) {
  return set(h(tag, classes, text), { dir: "auto" });
}

/** @param {number} number @param {number} decimals */
export function figure(number, decimals) {
  return `${number < 0 ? "−" : ""}${Math.abs(number).toFixed(decimals)}`;
}

/** @param {number} number @param {number} decimals */
export function signed(number, decimals) {
  return `${number < 0 ? "" : "+"}${figure(number, decimals)}`;
}

/**
 * The positions of the rules by what they conclude: labels in their order, then "no label", then the other concepts.
 * @param {Rule[]} rules
 * @param {string[]} labels
 */
export function ruleGroups(rules, labels) {
  /** @type {Map<string, number[]>} */
  const groups = new Map();
  rules.forEach((rule, at) => {
    const key = JSON.stringify([rule.concept, rule.value]);
    groups.set(key, [...(groups.get(key) ?? []), at]);
  });
  const placeIn = (/** @type {string[]} */ all, /** @type {string} */ name) =>
    all.includes(name) ? all.indexOf(name) : all.length;
  const byConcept = (/** @type {number[]} */ [first]) => placeIn(CONCEPTS, rules[first].concept);
  const byLabel = (/** @type {number[]} */ [first]) =>
    givesLabels(rules[first].concept) ? placeIn(labels, rules[first].value) : 0;
  return [...groups.values()].sort((a, b) => byConcept(a) - byConcept(b) || byLabel(a) - byLabel(b));
}

/**
 * Where on their pages the blocks lie that a rule covers.
 * @param {Rule} rule
 * @param {string[]} labels
 */
function ruleMap(rule, labels) {
  const spots = rule.spots.map(([x0, y0, x1, y1]) =>
    svg("rect", { x: x0, y: y0, width: Math.max(2, x1 - x0), height: Math.max(1.5, y1 - y0) }),
  );
  const classes = `map ${givesLabels(rule.concept) ? tone(labels, rule.value) : "tone-none"}`;
  const attributes = { class: classes, viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" };
  const opacity = Math.max(0.1, 0.7 / Math.sqrt(Math.max(1, spots.length)));
  return svg(
    "svg",
    { ...attributes, "fill-opacity": opacity },
    svg("title", {}, "Where on the page it applies"),
    spots,
  );
}

/**
 * @param {Rule} rule
 * @param {string[]} labels
 * @param {import("./dom.mjs").Child[]} actions
 */
export function ruleCard(rule, labels, actions) {
  const facts = [
    rule.weight !== null && `weight ${signed(rule.weight, Number(rule.weight.toFixed(1)) === rule.weight ? 1 : 2)}`,
    rule.counts && `${rule.counts[0]} right, ${rule.counts[1]} wrong`,
    rule.pinned && "pinned",
  ];
  const code = rule.text.replace(/\n {4}with [^\n]*$/, ".").replace(/\n {4}/g, " ");
  const hasMap = rule.subject !== "row";
  return h(
    "article",
    hasMap ? "rule" : "rule of-rows",
    h("header", "", h("b", "", rule.name), h("span", "muted", facts.filter(Boolean).join(" · "))),
    hasMap && ruleMap(rule, labels),
    h(
      "div",
      "",
      h("p", "conclusion", rule.conclusion),
      h(
        "ul",
        "words",
        rule.words.map((words) => h("li", "", words)),
      ),
    ),
    h(
      "pre",
      "",
      code.split(/(?<=:- |, )(?=\w+\()/).map((literal) => h("span", "", literal)),
    ),
    rule.quotes.length > 0 &&
      h(
        "p",
        "quotes",
        rule.quotes.map((quote) => usersText("q", "", quote)),
      ),
    h("footer", "", actions),
  );
}
