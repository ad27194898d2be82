// The reader's place in a report: the focus, the keys and the address.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTE_RULES, notesWithAStamp, reportOpener } from "./reports.mjs";
import { notes } from "./support.mjs";

const report = reportOpener();

/** @param {import("./browser.mjs").Tab} tab */
async function placeIn(tab) {
  const parts = ["nav [aria-current='true']", "#page-name", ".block.selected", "#filter .subject"];
  return Promise.all(parts.map((selector) => tab.text(selector)));
}

/** @param {import("./browser.mjs").Tab} tab */
function focusIn(tab) {
  return tab.value("document.activeElement.id");
}

test("Space goes to the next mistake after a click on a tab or a button, and on to the next page", async () => {
  const labels = (/** @type {number} */ page) =>
    page === 2 ? ["title", "", "stamp"] : ["heading", "", page === 6 ? "stamp" : "signature"];
  const tab = await report(NOTE_RULES, notes({ labels }));
  assert.deepEqual(await placeIn(tab), ["pages", "n2", "Minutes", ""]);
  await tab.click("#tab-rules");
  await tab.click("#tab-pages");
  await tab.press(" ");
  assert.deepEqual(await placeIn(tab), ["pages", "n2", "The clerk", ""]);
  await tab.click("#zoom");
  await tab.press(" ");
  assert.deepEqual(await placeIn(tab), ["pages", "n6", "The clerk", ""]);
  await tab.press("Shift+ ");
  assert.equal(await tab.text("#page-name"), "n2");
});

test("the focus stays on something that is there", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp());
  assert.equal(await focusIn(tab), "sheet");
  const steps = [
    ["#tab-rules", "view-rules"],
    ["#rule-0 header a", "sheet"],
    ["#why .rule-name", "sheet"],
    ["#filter .subject a", "rule-0"],
    ["#tab-pages", "sheet"],
    ["#filter .clear", "sheet"],
    [".thumb:last-child", "sheet"],
  ];
  for (const [clicked, focused] of steps) {
    await tab.click(clicked);
    assert.equal(await focusIn(tab), focused, clicked);
  }
  await tab.click("#tab-scores");
  await tab.click(".confused a");
  await tab.back();
  assert.equal(await tab.value("document.activeElement.parentElement.className"), "confused");
});

test("reload, Back and Forward keep the tab, the page, the block and the filter", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp());
  const start = await placeIn(tab);
  await tab.click("#tab-rules");
  await tab.click("#rule-0 header a");
  await tab.press("ArrowRight", "ArrowDown");
  const end = await placeIn(tab);
  assert.deepEqual(
    [end[1] === start[1], end[2], end[3]],
    [false, "What was said at the meeting", "Covered by heading_1"],
  );
  await tab.load();
  assert.deepEqual(await placeIn(tab), end);
  await tab.back();
  assert.equal((await placeIn(tab))[0], "rules");
  await tab.back();
  assert.deepEqual(await placeIn(tab), start);
  await tab.forward();
  await tab.forward();
  assert.deepEqual(await placeIn(tab), end);
});

test("an address from another report opens this one at its start", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp());
  const start = await placeIn(tab);
  await tab.value("location.hash = 'view=rows&at=%&block=z&rule=gone&concept=label&value=gone'");
  await tab.load();
  assert.deepEqual(await placeIn(tab), start);
});
