// The reasons for a decision.

import { counted, h, percent } from "./dom.mjs";
import { conclusion, figure, signed } from "./rules.mjs";

/** A covering rule that matches less than this is no rival worth naming. */
const LEAST_MATCH = 0.005;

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
