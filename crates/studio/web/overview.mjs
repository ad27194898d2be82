// How the pages fell into classes: how many each got, how surely, and what they look like.

import { classChip } from "./chips.mjs";
import { counted, h, percent } from "./dom.mjs";
import { CASES, countOf, filterOf, valuesOf } from "./findings.mjs";
import { linkToCases, shownInWords } from "./links.mjs";
import { thumbnail } from "./thumbnails.mjs";

/** The last of a class's pictures is of its least sure page, and the others of its surest. */
const PICTURES = 4;

/** @param {string} number @param {string} meaning */
export function keyFigure(number, meaning) {
  return h("p", "figure", h("b", "", number), h("span", "muted", meaning));
}

/** @param {PagesData} report @param {Filter} filter @param {Place} place */
function classPictures(report, filter, place) {
  const why = (/** @type {Case} */ its) => its.verdicts[0].why;
  const bySureness = filter.cases.toSorted((a, b) => why(b).certainty - why(a).certainty);
  const chosen = new Set([...bySureness.slice(0, PICTURES - 1), ...bySureness.slice(-1)]);
  const picture = (/** @type {Case} */ its) => thumbnail(report.pages[its.at], its, place, why(its).scoreWords.figure);
  return h("div", "pictures", [...chosen].map(picture));
}

/** @param {PagesData} report @param {string} value */
function classCard(report, value) {
  const [count, doubts] = [report.classes.decided, report.classes.doubtful].map((counts) => countOf(counts, value));
  const place = { view: CASES, concept: "class", value };
  const filter = filterOf(place);
  const part = (/** @type {string} */ classes, /** @type {number} */ pages) => {
    const element = h("span", classes);
    element.style.width = `${(100 * pages) / report.pageCount}%`;
    return element;
  };
  const size = h("span", "number", h("b", "", counted(count, "page")), ` · ${percent(count / report.pageCount)}`);
  const sureness = doubts === 0 ? "None in doubt" : `${doubts.toLocaleString("en")} in doubt`;
  return h(
    "article",
    "card class-card",
    h("h2", "", linkToCases("", place, classChip(value)), size),
    h("div", "meter", part("", count - doubts), part("unsure", doubts)),
    filter && classPictures(report, filter, place),
    h("footer", "", h("span", "muted", sureness), filter && linkToCases("", place, `Show ${shownInWords(filter)}`)),
  );
}

/** @param {PagesData} report */
export function classOverview(report) {
  const { decided, doubtful } = report.classes;
  const bySize = valuesOf("class").sort((a, b) => countOf(decided, b) - countOf(decided, a));
  const [used, unused] = [true, false].map((isUsed) => bySize.filter((it) => countOf(decided, it) > 0 === isUsed));
  const rejects = countOf(decided, "");
  const doubts = doubtful.reduce((sum, [, count]) => sum + count, 0);
  const figures = [
    keyFigure(
      (report.pageCount - rejects).toLocaleString("en"),
      `in ${used.length} ${used.length === 1 ? "class" : "classes"}`,
    ),
    keyFigure(rejects.toLocaleString("en"), "in no class"),
    keyFigure(doubts.toLocaleString("en"), "of all these in doubt"),
  ];
  const cards = [...used, ...(rejects > 0 ? [""] : [])].map((value) => classCard(report, value));
  const notes = [
    "Of the pages that this report holds, each class shows its surest and its least sure, with their scores.",
    "The striped part of a bar is in doubt.",
  ];
  return [
    h("h1", "", `The classes of ${counted(report.pageCount, "page")}`),
    h("div", "figures", figures),
    h("div", "cards classes", cards),
    unused.length > 0 && h("p", "unused", h("span", "muted", "No page was put in"), unused.map(classChip)),
    h("p", "muted lead", notes.join(" ")),
  ];
}
