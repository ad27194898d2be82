// Rules, and the reasons for a decision.

import { counted, h, percent, svg } from "./dom.mjs";
import { chip, classChip, tone } from "./sheet.mjs";

/** A covering rule that matches less than this is no rival worth naming. */
const LEAST_MATCH = 0.005;

/** @param {string[]} labels @param {Pick<Rule, "concept" | "value">} rule */
export function conclusion(labels, rule) {
  return rule.concept === "label" ? chip(labels, rule.value) : classChip(rule.value);
}

/** @param {number} number @param {number} decimals */
function figure(number, decimals) {
  return `${number < 0 ? "−" : ""}${Math.abs(number).toFixed(decimals)}`;
}

/** @param {number} number @param {number} decimals */
function signed(number, decimals) {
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

/**
 * The other blocks that the strongest reason for a decision speaks of.
 * @param {Why | null | undefined} why
 * @param {number | undefined} own
 */
export function boundBlocks(why, own) {
  const others = (why?.fired ?? []).slice(0, 3).map((fired) => fired.bound.filter(([, at]) => at !== own));
  return others.find((bound) => bound.length > 0) ?? [];
}

/**
 * The sums of the two best values, and why the first leads.
 * @param {Ledger} ledger
 * @param {(value: string) => HTMLElement} named
 */
function sums({ decimals, reason, withheld, leader, second }, named) {
  /** @type {(role: string, account: Account) => HTMLElement} */
  const sum = (role, { value, terms, total }) => {
    const points = h("b", "number", `${figure(total, decimals)} points`);
    const lines = terms.map(([source, points]) => h("li", "", source, h("span", "number", signed(points, decimals))));
    return h("div", "account", h("p", "verdict", h("span", "muted", role), named(value), points), h("ul", "", lines));
  };
  return [sum(withheld ? "Withheld" : "Chosen", leader), h("p", "cause", reason), second && sum("Second", second)];
}

/**
 * The runner-up among covering rules. Its match is on another scale than the certainty, so it gets words and no figure.
 * @param {Why} why
 * @param {(value: string) => HTMLElement} named
 */
function coveringSecond({ second, tie }, named) {
  if (!second || second[1] < LEAST_MATCH) return null;
  const standing = tie ? "a tie, broken by name" : second[1] < 1 ? "matches in part" : "by a less precise rule";
  return h("p", "verdict", h("span", "muted", "Second"), named(second[0]), h("span", "number", standing));
}

/**
 * @param {Why} why
 * @param {string} concept
 * @param {Rule[]} rules
 * @param {string[]} labels
 */
export function explanation(why, concept, rules, labels) {
  const named = (/** @type {string} */ value) => conclusion(labels, { concept, value });
  /** @type {(at: number, note: string, failures?: (string | null)[]) => HTMLElement} */
  const reason = (at, note, failures = []) => {
    const conditions = rules[at].words.map((words, literal) => {
      const failure = failures[literal];
      return h("li", failure ? "fails" : "holds", words, failure && h("code", "", failure));
    });
    const heading = h("header", "", h("b", "", rules[at].name), h("span", "muted", note));
    return h("div", "reason", heading, h("ul", "checks", conditions));
  };
  const fired = why.fired.map(({ rule, points }) => {
    const vote = why.ledger && points !== null ? `${signed(points, why.ledger.decimals)} ` : "";
    return reason(rule, `${vote}for ${rules[rule].value || "none"}`);
  });
  const miss = why.miss && reason(why.miss.rule, "the nearest miss", why.miss.failures);
  const rest = [...fired.slice(2), miss].filter(Boolean);
  const more = [fired.length > 2 && counted(fired.length - 2, "more rule"), miss && "the nearest miss"];
  return [
    h("p", "verdict", h("span", "muted", "Rules say"), named(why.value), h("span", "number", percent(why.certainty))),
    ...(why.ledger ? sums(why.ledger, named) : [coveringSecond(why, named)]),
    why.cutShort && h("p", "warning", "Matching met its budget of steps, so a rule may have been missed."),
    fired.length === 0 && !why.ledger && h("p", "muted", "No rule matches."),
    ...fired.slice(0, 2),
    rest.length > 0 && h("details", "more", h("summary", "", more.filter(Boolean).join(", and ")), rest),
  ];
}

/** @param {Block} block */
export function blockHeading(block) {
  return [
    h("h2", "", "Block", h("span", "muted", block.id)),
    h("blockquote", block.text ? "" : "muted", block.text || `${block.kind.replace("_", " ")}, with no words`),
  ];
}
