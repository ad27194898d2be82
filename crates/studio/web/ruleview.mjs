// The view of rules: a card for each, which leads to what it covers.

import { counted, h, set } from "./dom.mjs";
import { data, filterOf, labels, tallyOf, unitOf } from "./findings.mjs";
import { linkToCases, shownInWords } from "./links.mjs";
import { conclusion, howRulesDecide, ruleCard, ruleGroups } from "./rules.mjs";

/** Rules for lines and links are tried only on the sample. @param {number} at */
function coverage(at) {
  const { concept, covers, subject } = data.rules[at];
  if (data.unit !== "page" || tallyOf(concept)) return `Covers ${counted(data.covered[at], unitOf(concept))}`;
  return `Covers ${counted(covers, subject)} on ${counted(data.sampled, "page")}`;
}

/** @param {number} at */
function linkedCard(at) {
  const rule = data.rules[at];
  const place = { rule: rule.name };
  const filter = filterOf(place);
  const unshown = data.covered[at] > 0 && h("span", "", "None is in this report");
  const show = filter ? linkToCases("", place, `Show ${shownInWords(filter)}`) : unshown;
  const card = ruleCard(rule, labels, [h("span", "muted", coverage(at)), show]);
  if (filter) card.querySelector("header b")?.replaceChildren(linkToCases("", place, rule.name));
  return set(card, { id: `rule-${at}`, tabindex: -1 });
}

export function ruleSections() {
  const group = (/** @type {number[]} */ members) => {
    const count = h("span", "muted", counted(members.length, "rule"));
    const heading = h("h1", "", conclusion(labels, data.rules[members[0]]), count);
    const section = h("section", "", heading, h("div", "cards", members.map(linkedCard)));
    section.style.setProperty("--rules", String(members.length));
    return section;
  };
  const notes = [
    "A rule covers what meets all its conditions. “Right” and “wrong” count the examples learned from.",
    data.unit === "page" &&
      data.sampled < data.pageCount &&
      `Pictures and quotations are from a sample of ${counted(data.sampled, "page")}.`,
  ];
  return [
    h("p", "lead", howRulesDecide(data.rules)),
    h("p", "muted lead", notes.filter(Boolean).join(" ")),
    h("div", "groups", ruleGroups(data.rules, labels).map(group)),
  ];
}
