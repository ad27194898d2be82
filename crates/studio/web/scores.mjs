// The view of scores. Each cell of a confusion table leads to its decisions.

import { counted, h, percent } from "./dom.mjs";
import { data, tallies, unitOf, valueChip } from "./findings.mjs";
import { linkToCases } from "./links.mjs";
import { keyFigure } from "./overview.mjs";

/** A larger confusion table is given as a list of its cells. */
const MOST_COLUMNS = 30;
/** The heads of its columns lie flat if they have no more characters than this in all. */
const MOST_FLAT_CHARACTERS = 36;
/** How strongly a cell is shaded if it has none of its row, and how much more if it has all. */
const SHADE = { least: 0.1, range: 0.35 };

/** @param {string} classes @param {HTMLElement[]} headings @param {HTMLElement[][]} rows */
function scoreTable(classes, headings, rows) {
  const body = rows.map((cells) => h("tr", "", cells));
  return h("div", "card", h("table", classes, h("thead", "", h("tr", "", headings)), h("tbody", "", body)));
}

/** @param {string[]} texts */
function plainHeadings(texts) {
  return texts.map((text) => h("th", "", text));
}

/** @param {string} concept @param {Scores} scores */
function perValue(concept, scores) {
  const rows = scores.rows.map(({ label, support, precision, recall, f1 }) => {
    const bar = h("span");
    bar.style.width = percent(f1);
    const figures = [support.toLocaleString("en"), ...[precision, recall, f1].map((it) => (100 * it).toFixed(1))];
    const meter = h("td", "gauge", h("div", "meter", bar));
    return [h("th", "", valueChip(concept, label)), ...figures.map((it) => h("td", "", it)), meter];
  });
  return scoreTable("", [...plainHeadings(["", "True", "Precision %", "Recall %", "F1 %"]), h("th", "gauge")], rows);
}

/** @param {string} concept @param {Scores["cells"][number]} cell */
function countCell(concept, [truth, value, count]) {
  const link = linkToCases("", { concept, truth, value }, count.toLocaleString("en"));
  return h("td", truth === value ? "agreed" : "confused", link);
}

/** @param {string} concept @param {Scores} scores */
function mistakeList(concept, scores) {
  const mistakes = scores.cells.filter(([truth, decided]) => truth !== decided).sort((a, b) => b[2] - a[2]);
  const named = (/** @type {string} */ value) => h("th", "", valueChip(concept, value));
  const rows = mistakes.map((cell) => [named(cell[0]), named(cell[1]), countCell(concept, cell)]);
  return scoreTable("mistakes", plainHeadings(["True", "Decided", "Times"]), rows);
}

/** @param {string} concept @param {Scores} scores */
function confusion(concept, scores) {
  const hasNone = scores.cells.some(([truth, decided]) => truth === "" || decided === "");
  const values = [...scores.rows.map((row) => row.label), ...(hasNone ? [""] : [])];
  if (values.length > MOST_COLUMNS) return mistakeList(concept, scores);
  const rows = values.map((truth) => {
    const cells = scores.cells.filter(([given]) => given === truth);
    const total = cells.reduce((sum, [, , count]) => sum + count, 0);
    const shaded = (/** @type {string} */ value) => {
      const cell = cells.find(([, decided]) => decided === value);
      if (!cell) return h("td", "", "·");
      const element = countCell(concept, cell);
      element.style.setProperty("--share", percent(SHADE.least + (SHADE.range * cell[2]) / total));
      return element;
    };
    return [h("th", "", valueChip(concept, truth)), ...values.map(shaded)];
  });
  const heads = values.map((value) => valueChip(concept, value));
  const isFlat = heads.map((head) => head.textContent).join("").length <= MOST_FLAT_CHARACTERS;
  const columns = heads.map((head) => h("th", "", h("div", isFlat ? "flat" : "upright", head)));
  return scoreTable("confusion", [h("th", "", "True ↓  Decided →"), ...columns], rows);
}

/** @param {string} concept @param {Scores} scores */
function scoreSection(concept, scores) {
  const unit = unitOf(concept);
  const share = (/** @type {number} */ part) => `${(100 * part).toFixed(1)}%`;
  const { common } = scores;
  const figures = [
    keyFigure(share(scores.macroF1), "mean F1"),
    common && keyFigure(share(common.macroF1), `mean F1 of those with at least ${counted(common.examples, unit)}`),
    keyFigure(share(1 - scores.errors / scores.total), `of ${counted(scores.total, unit)} right`),
    keyFigure(share(scores.baseline), "by always guessing the commonest"),
    keyFigure(scores.errors.toLocaleString("en"), "wrong"),
  ];
  const ofPages = unit === "page" ? "Classes of pages" : "Labels of blocks";
  return h(
    "section",
    "",
    h("h1", "", data.unit === "page" ? ofPages : concept),
    h("div", "figures", figures),
    scores.baseline === 1 && h("p", "warning", `Every ${unit} has the same value, so these figures mean nothing.`),
    h("div", "tables", perValue(concept, scores), confusion(concept, scores)),
  );
}

export function scoreSections() {
  const note = `Over every labelled ${data.unit}. Those that the model learned from score higher than new ones will.`;
  return [
    h("p", "lead", note),
    h("p", "muted lead", "An underlined count leads to its examples."),
    ...tallies.map(({ concept, scores }) => scores && scoreSection(concept, scores)),
  ];
}
