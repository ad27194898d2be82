// Rules, each as a card.

import { h, svg } from "./dom.mjs";
import { chip, classChip, tone } from "./chips.mjs";

/** @param {string[]} labels @param {Pick<Rule, "concept" | "value">} rule */
export function conclusion(labels, rule) {
  return rule.concept === "label" ? chip(labels, rule.value) : classChip(rule.value);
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
 * The positions of the rules by what they conclude: labels in their order, then "no label", then classes.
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
  const rank = (/** @type {number[]} */ [first]) => {
    const at = labels.indexOf(rules[first].value);
    return rules[first].concept === "label" ? (at < 0 ? labels.length : at) : labels.length + 1;
  };
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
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
  const classes = `map ${rule.concept === "label" ? tone(labels, rule.value) : "tone-none"}`;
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
  const verb = (rule.weight ?? 1) < 0 ? "Against" : rule.weight === null ? "It is" : "For";
  return h(
    "article",
    "rule",
    h("header", "", h("b", "", rule.name), h("span", "muted", facts.filter(Boolean).join(" · "))),
    ruleMap(rule, labels),
    h(
      "div",
      "",
      h("p", "", `${verb} `, h("b", "", rule.value || "none of these"), " if"),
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
        rule.quotes.map((quote) => h("q", "", quote)),
      ),
    h("footer", "", actions),
  );
}
