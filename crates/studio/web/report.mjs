// The report: its pages, its rules and its scores.

import { chip, classChip, doubtOf, markClasses, tone } from "./chips.mjs";
import { button, byId, counted, fill, h, percent, set, svg } from "./dom.mjs";
import { bounds, readingOrder } from "./layout.mjs";
import { blockHeading, boundBlocks, explanation } from "./reasons.mjs";
import { conclusion, ruleCard, ruleGroups } from "./rules.mjs";
import { scoreSection } from "./scores.mjs";
import { Sheet } from "./sheet.mjs";

/** @type {ReportData} */
const data = JSON.parse(byId("data").textContent ?? "");
const named = [
  ...data.labels.decided.map(([name]) => name),
  ...(data.labels.scores?.rows ?? []).map((row) => row.label),
];
const concluded = data.rules.filter((rule) => rule.concept === "label").map((rule) => rule.value);
const labels = [...new Set([...named, ...concluded])].filter(Boolean).sort();
const sheet = new Sheet(byId("sheet"), (blocks) => select(blocks.at(-1)));

let listed = data.pages;
let page = listed[0];
/** @type {number | undefined} */
let selected;
/** @type {number | undefined} The rule whose blocks are pointed out. */
let pointed;

/** @param {Subject} subject @param {boolean} hasTruth @returns {Mark} */
function judged({ label, why }, hasTruth) {
  if (!why) return { label: "", isSuggested: false };
  const isWrong = hasTruth && label !== "?" && label !== why.value;
  return { label: why.value, isSuggested: false, doubt: doubtOf(why), truth: isWrong ? label : undefined };
}

/** @param {Page} page */
function marksOf(page) {
  const hasTruth = page.blocks.some((block) => !["", "?"].includes(block.label));
  return page.blocks.map((block) => judged(block, hasTruth));
}

/** @param {Page} page */
function findings(page) {
  const marks = [...marksOf(page), judged(page, data.classes.scores !== null)];
  const mistakes = marks.filter((mark) => mark.truth !== undefined).length;
  return { mistakes, doubts: marks.filter((mark) => mark.truth === undefined && mark.doubt !== undefined).length };
}

/** @param {Subject} subject @param {number | undefined} rule */
function covers(subject, rule) {
  return subject.why?.fired.some((fired) => fired.rule === rule) ?? false;
}

/** @param {number} rule */
function pagesOf(rule) {
  return data.pages.filter((page) => [page, ...page.blocks].some((subject) => covers(subject, rule)));
}

/** @param {Page} page */
function thumbnail(page) {
  const [[left, top, right, bottom], { mistakes, doubts }] = [bounds(page), findings(page)];
  const blocks = marksOf(page).map((mark, at) => {
    const [x0, y0, x1, y1] = page.blocks[at].box;
    const classes = `${tone(labels, mark.label)} ${markClasses(mark)}`;
    return svg("rect", { x: x0, y: y0, width: x1 - x0, height: y1 - y0, class: classes });
  });
  const paper = svg("rect", { x: left, y: top, width: right - left, height: bottom - top, class: "leaf" });
  const picture = svg("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}` }, paper, blocks);
  const notes = [mistakes > 0 && h("b", "", `✕ ${mistakes}`), doubts > 0 && h("span", "", `? ${doubts}`)];
  const thumb = button("thumb", () => (open(page), sheet.host.focus()), picture, h("span", "notes", notes));
  return set(thumb, { title: page.name, "aria-label": `${page.name}: ${mistakes} wrong, ${doubts} in doubt` });
}

/** @param {number} [rule] */
function list(rule) {
  pointed = rule;
  listed = rule === undefined ? data.pages : pagesOf(rule);
  const all = button("small", () => list(), "Show all");
  fill(
    byId("filter"),
    rule !== undefined && [h("span", "", "Where ", h("b", "", data.rules[rule].name), " applies"), all],
  );
  fill(byId("thumbs"), listed.map(thumbnail));
  showView("pages");
  open(listed[0]);
}

/** @param {Page} next */
function open(next) {
  page = next;
  [...byId("thumbs").children].forEach((thumb, at) => set(thumb, { "aria-current": listed[at] === page }));
  byId("thumbs").children[listed.indexOf(page)].scrollIntoView({ block: "nearest" });
  const { mistakes, doubts } = findings(page);
  const status = [
    page.why && `class ${page.why.value || "none"}`,
    mistakes && `${mistakes} wrong`,
    doubts && `${doubts} in doubt`,
  ];
  fill(byId("page-name"), page.name);
  fill(byId("page-status"), status.filter(Boolean).join(" · "));
  const marks = marksOf(page);
  sheet.show(page, marks, labels);
  const firstOf = (/** @type {(at: number) => boolean} */ test) => order().find(test);
  const isClassWrong = judged(page, data.classes.scores !== null).truth !== undefined;
  const notable = firstOf((at) => marks[at].truth !== undefined) ?? firstOf((at) => marks[at].doubt !== undefined);
  select(
    pointed === undefined ? (isClassWrong ? undefined : notable) : firstOf((at) => covers(page.blocks[at], pointed)),
  );
}

function order() {
  return readingOrder(page.blocks.map((block) => block.box));
}

/** @param {number | undefined} at */
function select(at) {
  selected = at;
  const [concept, subject] = at === undefined ? ["class", page] : ["label", page.blocks[at]];
  const { truth } = at === undefined ? judged(page, data.classes.scores !== null) : marksOf(page)[at];
  const covered = [...page.blocks.keys()].filter((block) => covers(page.blocks[block], pointed));
  sheet.select(at === undefined ? [] : [at], boundBlocks(subject.why, at), covered);
  sheet.reveal();
  fill(
    byId("why"),
    page.problem && h("p", "warning", page.problem),
    at === undefined ? h("h2", "", "Page") : blockHeading(page.blocks[at]),
    truth !== undefined &&
      h("p", "verdict mistake", h("b", "", "✕ Should be"), conclusion(labels, { concept, value: truth })),
    subject.why && explanation(subject.why, concept, data.rules, labels),
    at === undefined && h("p", "muted", "Select a block to see why it got its label."),
  );
}

/** @param {number} step @param {(mark: Mark) => boolean} [isWanted] */
function move(step, isWanted = () => true) {
  const [all, marks] = [step > 0 ? order() : order().reverse(), marksOf(page)];
  const after = all.indexOf(selected ?? -1) + 1;
  select([...all.slice(after), ...all.slice(0, after)].find((at) => isWanted(marks[at])) ?? selected);
}

/** @param {string} name */
function showView(name) {
  for (const view of ["pages", "rules", "scores"]) {
    byId(`view-${view}`).hidden = view !== name;
    set(byId(`tab-${view}`), { "aria-current": view === name });
  }
}

function drawRuleView() {
  const card = (/** @type {number} */ at) => {
    const rule = data.rules[at];
    const covered = h("span", "muted", `Covers ${counted(rule.covers, rule.concept === "label" ? "block" : "page")}`);
    return ruleCard(rule, labels, [
      covered,
      pagesOf(at).length > 0 && button("small", () => list(at), "Show on the pages"),
    ]);
  };
  const groups = ruleGroups(data.rules, labels).map((members) => {
    const heading = h(
      "h1",
      "",
      conclusion(labels, data.rules[members[0]]),
      h("span", "muted", counted(members.length, "rule")),
    );
    return h("section", "", heading, h("div", "cards", members.map(card)));
  });
  const note = [
    data.rules.some((rule) => rule.weight !== null) &&
      "Each rule that matches adds its weight to its label, and the sums decide.",
    "Positions and lengths are in thousandths of the page, from its top left.",
    "“Right” and “wrong” count the examples learned from.",
    `Pictures, quotations and covered blocks are from ${data.sampled < data.pageCount ? "a sample of " : ""}${counted(data.sampled, "page")}.`,
  ];
  fill(byId("view-rules"), h("p", "muted lead", note.filter(Boolean).join(" ")), groups);
}

function drawRest() {
  document.title = `${data.title} · indubi report`;
  fill(byId("title"), data.title);
  const score = data.labels.scores ?? data.classes.scores;
  const facts = [
    counted(data.pageCount, "page"),
    counted(data.blockCount, "block"),
    counted(data.rules.length, "rule"),
  ];
  const extras = [
    score && `mean F1 ${percent(score.macroF1)}`,
    data.unread && `${counted(data.unread, "input")} not read`,
  ];
  fill(byId("summary"), [...facts, ...extras].filter(Boolean).join(" · "));
  const which =
    data.pages.length < data.pageCount ? `${data.pages.length} of ${counted(data.pageCount, "page")}` : "All pages";
  fill(
    byId("selection"),
    `${which}: those with ${score ? "the most mistakes (✕), then " : ""}the least certain decisions (?) first.`,
  );
  const counts = new Map(data.labels.decided);
  const entry = (/** @type {string} */ label) =>
    h("div", "row", chip(labels, label), h("span", "number", (counts.get(label) ?? 0).toLocaleString("en")));
  fill(byId("legend"), [...labels, ""].map(entry));
  byId("tab-scores").hidden = !score;
  fill(
    byId("view-scores"),
    h(
      "p",
      "muted lead",
      "Over every labelled page. Pages that the model learned from score higher than new ones will.",
    ),
    data.labels.scores && scoreSection("Labels of blocks", "block", data.labels.scores, (label) => chip(labels, label)),
    data.classes.scores && scoreSection("Classes of pages", "page", data.classes.scores, classChip),
  );
}

/** @type {Record<string, () => void>} */
const keys = {
  ArrowRight: () => open(listed[listed.indexOf(page) + 1] ?? page),
  ArrowLeft: () => open(listed[listed.indexOf(page) - 1] ?? page),
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  " ": () => move(1, (mark) => (mark.truth ?? mark.doubt) !== undefined),
  Escape: () => select(undefined),
  "+": () => sheet.toggleZoom(),
};

addEventListener("keydown", (event) => {
  const isPress = event.key === " " && /** @type {Element} */ (event.target).closest("button, summary");
  if (!keys[event.key] || isPress || event.ctrlKey || event.metaKey || event.altKey || byId("view-pages").hidden)
    return;
  event.preventDefault();
  keys[event.key]();
});
for (const view of ["pages", "rules", "scores"]) byId(`tab-${view}`).addEventListener("click", () => showView(view));
byId("zoom").addEventListener("click", keys["+"]);
drawRest();
drawRuleView();
list();
