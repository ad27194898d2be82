// The report's data, as decisions that can be counted and picked out.

import { doubtOf } from "./chips.mjs";
import { byId } from "./dom.mjs";
import { readingOrder } from "./layout.mjs";
import { conclusion } from "./rules.mjs";
import { isRightToLeft } from "./writing.mjs";

/** @type {ReportData} */
export const data = JSON.parse(byId("data").textContent ?? "");
/** The name of the view of pages or rows. */
export const CASES = `${data.unit}s`;
/** Those of the concepts that were decided. */
export const tallies = (data.unit === "page" ? [data.labels, data.classes] : data.concepts).filter(
  (tally) => tally.decided.length > 0,
);
export const labels = valuesOf("label");
/** From the worst on. */
export const cases = keyed(data.unit === "page" ? data.pages.map(pageVerdicts) : data.rows.map(rowVerdicts));

/** @param {string} concept */
export function tallyOf(concept) {
  return tallies.find((tally) => tally.concept === concept);
}

/**
 * All that were decided, given or could be concluded, but for "none of these".
 * @param {string} concept
 */
export function valuesOf(concept) {
  const tally = tallyOf(concept);
  const decided = (tally?.decided ?? []).map(([value]) => value);
  const given = (tally?.scores?.rows ?? []).map((row) => row.label);
  const concluded = data.rules.filter((rule) => rule.concept === concept).map((rule) => rule.value);
  const isValue = (/** @type {string} */ value) => value !== "" && !(tally?.isBoolean && value === "false");
  return [...new Set([...decided, ...given, ...concluded])].filter(isValue).sort();
}

/**
 * What one decision on the concept is about.
 * @param {string} concept
 */
export function unitOf(concept) {
  if (data.unit !== "page") return data.unit;
  return concept === "class" ? "page" : "block";
}

/** @param {string} concept @param {string} value as in a tally */
export function valueChip(concept, value) {
  return conclusion(labels, { concept, value: value || (tallyOf(concept)?.isBoolean ? "false" : "") });
}

/** @param {Counted[]} counts @param {string} value */
export function countOf(counts, value) {
  return counts.find(([name]) => name === value)?.[1] ?? 0;
}

/** @param {Page} page */
export function blockOrder(page) {
  const isFromRight = isRightToLeft(page.blocks.map((block) => block.text).join(" "));
  const boxes = page.blocks.map((block) => block.box);
  return readingOrder(boxes, isFromRight);
}

/** @param {Page} page */
function pageVerdicts(page) {
  /** @type {(concept: string, subject: Subject, hasTruth: boolean, block?: number) => Verdict[]} */
  const verdict = (concept, { label, why }, hasTruth, block) =>
    why ? [{ concept, value: why.value, truth: hasTruth && label !== "?" ? label : undefined, why, block }] : [];
  const isLabelled = page.blocks.some((block) => !["", "?"].includes(block.label));
  const ofBlocks = blockOrder(page).flatMap((at) => verdict("label", page.blocks[at], isLabelled, at));
  return { name: page.name, verdicts: [...verdict("class", page, Boolean(tallyOf("class")?.scores)), ...ofBlocks] };
}

/** @param {TableRow} row */
function rowVerdicts({ name, concept, value, truth, why }) {
  return { name, verdicts: [{ concept, value, truth: truth ?? undefined, why }] };
}

/** @param {{ name: string, verdicts: Verdict[] }[]} named @returns {Case[]} */
function keyed(named) {
  const taken = new Set();
  return named.map(({ name, verdicts }, at) => {
    const key = taken.has(name) ? `${name} (${at})` : name;
    taken.add(key);
    return { key, at, verdicts };
  });
}

/** @param {Verdict} verdict */
export function isMistake({ truth, value }) {
  return truth !== undefined && truth !== value;
}

/** A mistake is not counted as a doubt too. @param {Verdict} verdict */
export function isDoubt(verdict) {
  return !isMistake(verdict) && doubtOf(verdict.why) !== undefined;
}

/** @param {Page} page @param {Case} its @returns {Mark[]} */
export function marksOf(page, { verdicts }) {
  /** @type {Mark[]} */
  const marks = page.blocks.map(() => ({ label: "", isSuggested: false }));
  for (const verdict of verdicts) {
    if (verdict.block === undefined) continue;
    const truth = isMistake(verdict) ? verdict.truth : undefined;
    marks[verdict.block] = { label: verdict.value, isSuggested: false, doubt: doubtOf(verdict.why), truth };
  }
  return marks;
}

/** @param {Place} place @returns {Pick<Filter, "picks" | "total" | "concept"> | undefined} */
function criterion({ rule: name, concept = "", value, truth }) {
  const rule = data.rules.findIndex((it) => it.name === name);
  if (rule >= 0) {
    const picks = (/** @type {Verdict} */ { why }) => why.fired.some((it) => it.rule === rule && it.holds);
    return { picks, total: data.covered[rule], concept: data.rules[rule].concept };
  }
  const tally = tallyOf(concept);
  if (!tally || value === undefined) return undefined;
  const hasValue = (/** @type {Verdict} */ it) => it.concept === concept && it.value === value;
  if (truth === undefined) return { picks: hasValue, total: countOf(tally.decided, value), concept };
  const cell = tally.scores?.cells.find(([given, decided]) => given === truth && decided === value);
  return { picks: (it) => hasValue(it) && it.truth === truth, total: cell?.[2] ?? 0, concept };
}

/**
 * What a place picks out, unless the report holds none of that.
 * @param {Place} place
 * @returns {Filter | undefined}
 */
export function filterOf(place) {
  const wanted = criterion(place);
  if (!wanted) return undefined;
  const picked = cases.filter((it) => it.verdicts.some(wanted.picks));
  const shown = picked.reduce((sum, it) => sum + it.verdicts.filter(wanted.picks).length, 0);
  return shown > 0 ? { ...wanted, cases: picked, shown } : undefined;
}
