// The reasons for a decision. Nothing is worked out here: marks, figures and sentences all come with the data.

import { button, counted, h } from "./dom.mjs";
import { conclusion, figure, signed, usersText, valueName } from "./rules.mjs";

/** A covering rule that matches less than this is no rival worth naming. */
const LEAST_MATCH = 0.005;
/** So many of the rules that counted are spelled out before "more". */
const RULES_SHOWN = 2;

/** @type {Record<string, string>} The kinds whose names are no words. */
const KIND_WORDS = { hor_line: "a horizontal rule", ver_line: "a vertical rule" };

/** @typedef {(value: string) => HTMLElement} Naming */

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
 * A value in its role, such as "Second", with a figure or a remark.
 * @param {string} role
 * @param {HTMLElement} value
 * @param {import("./dom.mjs").Child} [remark]
 */
function verdictLine(role, value, remark) {
  return h("p", "verdict", h("span", "muted", role), value, remark);
}

/**
 * One value's points, term by term.
 * @param {string} role
 * @param {Account} account
 * @param {number} decimals
 * @param {Naming} named
 */
function accountOf(role, { value, terms, total }, decimals, named) {
  const lines = terms.map(([source, points, meaning]) => {
    const name = h("span", "", h("bdi", "", source), meaning && h("span", "muted", `, ${meaning}`));
    return h("li", "", name, h("span", "number", signed(points, decimals)));
  });
  const points = h("b", "number", `${figure(total, decimals)} points`);
  return h("div", "account", verdictLine(role, named(value), points), h("ul", "", lines));
}

/**
 * The two best values, and what put the first ahead.
 * @param {Why} why
 * @param {Naming} named
 */
function contest({ ledger, reason, second, scoreWords }, named) {
  const cause = h("p", "cause", reason);
  if (ledger) {
    const { decimals, withheld, leader } = ledger;
    const first = accountOf(withheld ? "Withheld" : "Chosen", leader, decimals, named);
    return [first, cause, ledger.second && accountOf("Second", ledger.second, decimals, named)];
  }
  if (scoreWords.withheld || !second || second[1] < LEAST_MATCH) return [cause];
  const standing = h("span", "number", second[1] === 1 ? "matches in full" : "matches in part");
  return [cause, verdictLine("Second", named(second[0]), standing)];
}

/**
 * How the value that a person gave fared, where the rules say another.
 * @param {Why} why
 * @param {Naming} named
 */
function givenStanding({ given, ledger }, named) {
  if (!given) return null;
  const standing =
    given.account && ledger
      ? accountOf("Given", given.account, ledger.decimals, named)
      : h("div", "account", verdictLine("Given", named(given.value)));
  return h("div", "given", standing, h("p", "cause", given.reason));
}

/**
 * A rule's conditions, each marked, with what was seen in place of those that fail.
 * @param {Match} match
 * @param {Rule} rule
 * @param {string} note
 * @param {(rule: number) => void} [onRule]
 */
function checkedRule(match, rule, note, onRule) {
  const conditions = rule.words.map((words, literal) => {
    const seen = match.failures[literal];
    return h("li", seen ? "fails" : "holds", words, seen && h("span", "seen", `but ${seen}`));
  });
  const name = onRule ? button("rule-name", () => onRule(match.rule), rule.name) : rule.name;
  const heading = h("header", "", h("b", "", name), h("span", "muted", note));
  const standIns = match.standIns.length > 0 && h("p", "stand-ins muted", `Here ${match.standIns.join(", and ")}.`);
  return h("div", match.holds ? "reason" : "reason partial", heading, h("ul", "checks", conditions), standIns);
}

/**
 * @param {Why} why
 * @param {string} concept
 * @param {Rule[]} rules
 * @param {string[]} labels
 * @param {(rule: number) => void} [onRule] makes the names of rules buttons
 */
export function explanation(why, concept, rules, labels, onRule) {
  const named = (/** @type {string} */ value) => conclusion(labels, { concept, value });
  /** @type {(match: Match, standing: string) => HTMLElement} */
  const checked = (match, standing) => {
    const rule = rules[match.rule];
    const vote = why.ledger && match.points ? `${signed(match.points, why.ledger.decimals)} ` : "";
    return checkedRule(match, rule, `${standing}${vote}for ${valueName(rule)}`, onRule);
  };
  // Under flexible matching the nearest miss may have counted too. It is shown once: with the given value, if any.
  const isMiss = (/** @type {Match} */ match) => match.rule === why.miss?.rule;
  const counting = why.given ? why.fired.filter((match) => !isMiss(match)) : why.fired;
  const fired = counting.map((match) => checked(match, match.holds ? "" : "matches in part, "));
  const miss = why.miss && !counting.some(isMiss) && checked(why.miss, "the nearest miss, ");
  const [further, foldedMiss] = [fired.slice(RULES_SHOWN), !why.given && miss];
  const more = [further.length > 0 && counted(further.length, "more rule"), foldedMiss && "the nearest miss"];
  const { figure: score, measure, withheld } = why.scoreWords;
  return [
    verdictLine("Rules say", named(why.value), h("span", "number score", `${measure} ${score}`)),
    withheld && h("p", "cause withheld", withheld),
    ...contest(why, named),
    why.cutShort && h("p", "warning", "Matching met its budget of steps, so a rule may have been missed."),
    ...fired.slice(0, RULES_SHOWN),
    givenStanding(why, named),
    why.given && miss,
    more.some(Boolean) &&
      h("details", "more", h("summary", "", more.filter(Boolean).join(", and ")), further, foldedMiss),
  ];
}

/** @param {Block} block */
export function blockHeading(block) {
  const text = block.text || `${KIND_WORDS[block.kind] ?? block.kind}, with no words`;
  return [
    h("h2", "", "block" in block ? "Line" : "Block", h("span", "muted", block.id)),
    usersText("blockquote", block.text ? "" : "muted", text),
  ];
}
