// The report as a person reads it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTE_RULES, blockTable, notesWithAStamp, reportOpener, scratchFile } from "./reports.mjs";
import { MARKUP, indubi, notes } from "./support.mjs";

const report = reportOpener();

test("the mistake comes first, with its reasons, its rule and its scores", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp(), "--pages", "3");
  assert.match(await tab.text("#selection"), /^3 of 8 pages/);
  assert.equal(await tab.text("#page-name"), "n5");
  assert.deepEqual(await tab.texts(".tag.wrong .name"), ["signature"]);
  assert.deepEqual((await tab.texts("#why .name")).slice(0, 2), ["stamp", "signature"]);
  await tab.click("#block-0");
  assert.equal(await tab.text("#why .holds"), "its top is less than 10% down the page");
  await tab.press("ArrowRight");
  assert.notEqual(await tab.text("#page-name"), "n5");

  await tab.click("#tab-scores");
  assert.deepEqual(await tab.texts(".confusion .agreed, .confusion .confused"), ["8", "7", "1", "8"]);
  await tab.click("#tab-rules");
  assert.equal((await tab.texts(".map rect")).length, 16);
  await tab.click(".rule footer a");
  assert.deepEqual(await tab.texts(".block.covered"), ["Minutes"]);
});

test("the points of a decision add up, and say why it won", async () => {
  const rules = `label(X) = heading :- top(X) < 100 with weight 3.
    concept label/1 : weighted temperature 2 bias {heading: -1, stamp: -2} favour {stamp: 2.5}.`;
  const tab = await report(rules, notes({}));
  await tab.click("#block-0");
  assert.deepEqual(await tab.texts(".account .name"), ["stamp", "heading"]);
  assert.deepEqual(await tab.texts(".account .number"), ["1.5 points", "−1.0", "+2.5", "1.0 points", "−0.5", "+1.5"]);
  assert.match(await tab.text(".cause"), /^Favour puts it ahead.*divided by the temperature, 2\.$/);
});

test("text and labels stay text", async () => {
  const tab = await report(`label(X) = "${MARKUP}" :- top(X) < 100.`, notes({ text: MARKUP }));
  await tab.click("#block-0");
  assert.equal(await tab.text("blockquote"), MARKUP);
  assert.deepEqual(await tab.texts(".tag.labelled .name"), [MARKUP]);
  assert.deepEqual(await tab.value("[document.images.length, 'broken' in window]"), [0, false]);
});

test("a cell of the confusion table leads to its blocks, and says how many are shown", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp(), "--pages", "3");
  await tab.click("#tab-scores");
  await tab.click(".confused a");
  assert.deepEqual(await tab.texts("#filter .name"), ["stamp", "signature"]);
  assert.deepEqual([await tab.text("#page-name"), await tab.text(".block.selected")], ["n5", "The clerk"]);
  assert.equal((await tab.texts("#thumbs .thumb")).length, 1);
  await tab.click("#tab-scores");
  await tab.click(".agreed a");
  assert.equal(await tab.text("#filter > .muted"), "Showing 3 of 8 blocks, on 3 pages");
});

test("a rule's name leads to its blocks, from its card and from the reasons", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp());
  await tab.click("#tab-rules");
  await tab.click("#rule-1 header a");
  assert.deepEqual(await tab.texts(".block.covered"), ["The clerk"]);
  assert.equal(await tab.text("#filter > .muted"), "Showing all 8 blocks, on 8 pages");
  await tab.click("#block-0");
  await tab.click("#why .rule-name");
  assert.deepEqual([await tab.text("#filter .subject a"), await tab.text(".block.covered")], ["heading_1", "Minutes"]);
});

test("a mistake's nearest miss is a rule for its true label", async () => {
  const rules = `${NOTE_RULES} label(X) = stamp :- top(X) > 800, width(X) < 20. label(X) = note :- top(X) > 876.`;
  const tab = await report(rules, notesWithAStamp());
  assert.equal(await tab.text("#page-name"), "n5");
  assert.deepEqual(await tab.texts("#why .reason.partial .rule-name"), ["stamp_1"]);
});

test("classes on new pages open with an overview, which leads to the pages", async () => {
  const tops = [10, 20, 30, 40, 50, 500, 510, 900];
  const pages = blockTable(tops.map((top) => `p${top},,100,${top},900,${top + 50},Words,`));
  const rules = `class = letter :- top(X) < 100 with right 9, wrong 0.
    class = memo :- top(X) in [400 .. 600] with right 1, wrong 1.
    class = poster :- width(X) < 10.`;
  const tab = await report(rules, pages, "--matching", "strict");
  assert.equal(await tab.text("nav [aria-current='true']"), "overview");
  assert.deepEqual(await tab.texts(".class-card h2 .name"), ["letter", "memo", "no class"]);
  assert.deepEqual(await tab.texts(".class-card h2 b"), ["5 pages", "2 pages", "1 page"]);
  assert.deepEqual(await tab.texts(".class-card footer .muted"), ["None in doubt", "2 in doubt", "None in doubt"]);
  assert.deepEqual(await tab.texts(".unused .name"), ["poster"]);
  await tab.click(".class-card:last-child .thumb");
  assert.deepEqual([await tab.text("#page-name"), await tab.text("#filter .name")], ["p900", "no class"]);
});

test("a plain table has its rows, mistakes first, with the scores that apply gives", async () => {
  const size = (/** @type {number} */ mass) => (mass > 5 && mass !== 8 ? "large" : "small");
  const masses = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const table = scratchFile("parcels.csv", ["mass,size", ...masses.map((mass) => `${mass}.5,${size(mass)}`)]);
  const rules = `setting task = table. setting target = size.
    size(X) = large :- mass(X) > 6 with weight 3. concept size/1 : weighted bias {large: -2, small: 0}.`;
  const tab = await report(rules, table);
  const applied = indubi("apply", scratchFile("m.rules", [rules]), table, "--format", "csv")
    .split("\n")[8]
    .split(",");
  const score = `${(100 * Number(applied[4])).toFixed(1)}%`;
  assert.deepEqual(await tab.texts("#row-0 > *"), ["✕8", "large", score, "small", "8.5"]);
  assert.match(await tab.text("#why .holds"), /mass/);
  await tab.press("ArrowDown");
  await tab.load();
  assert.equal(await tab.value("document.querySelector('tr[aria-selected=true]').id"), "row-1");

  await tab.click("#tab-rules");
  await tab.click("#rule-0 header a");
  assert.deepEqual((await tab.texts("#rows .cell")).sort(), ["6.5", "7.5", "8.5", "9.5"]);
  await tab.click("#tab-scores");
  await tab.click(".confused a");
  assert.deepEqual(await tab.texts("#rows .cell"), ["8.5"]);
});
