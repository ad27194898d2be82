// Finding pages and slips, and exporting.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { accept, halfLabelled, seen, start } from "./studio.mjs";
import { indubi, notes } from "./support.mjs";

/** @typedef {import("./browser.mjs").Tab} Tab */

/** @param {Tab} tab */
function listed(tab) {
  return tab.until("document.querySelector('#collection-dialog').ariaBusy === 'false'");
}

/** A list that drops down is the system's, and out of a test's reach. @param {Tab} tab @param {string} selector @param {string} value */
function choose(tab, selector, value) {
  const list = `document.querySelector(${JSON.stringify(selector)})`;
  return tab.value(`${list}.value = "${value}"; ${list}.dispatchEvent(new Event("input", { bubbles: true }))`);
}

test("pages are searched and filtered, and Enter goes through those that were found", async (context) => {
  const labels = (/** @type {number} */ page) => (page < 6 ? ["heading", "", page % 2 ? "stamp" : ""] : ["", "", ""]);
  const { tab } = await start(context, notes({ labels }));
  await tab.press("Ctrl+k");
  await listed(tab);
  assert.equal(await tab.text("#found-count"), "8 pages.");
  await tab.type("CLERK n3");
  await listed(tab);
  assert.deepEqual(await tab.texts(".page-card :is(b, q)"), ["notes.csv#n3", "The clerk"]);

  await tab.press("Backspace", "Backspace");
  await choose(tab, "#filter-label", "stamp");
  await choose(tab, "#filter-progress", "done");
  await listed(tab);
  assert.deepEqual(await tab.texts(".page-card b"), ["notes.csv#n1", "notes.csv#n3", "notes.csv#n5"]);
  await tab.click(".page-card:nth-child(2)");
  await accept(tab);
  assert.deepEqual(await tab.texts("#page-name, #walk-place"), ["3 of 3: “CLERK”, stamp, Done", "notes.csv#n5"]);
  await accept(tab);
  assert.equal(await tab.text("#notice"), "That was the last of the list.");
});

test("a slip is listed, leads to its block, and is gone once corrected", async (context) => {
  const folder = notes({ labels: (page) => ["heading", "body", page === 4 ? "body" : "signature"] });
  const { tab } = await start(context, folder);
  const openSlips = async () => {
    await tab.click("#progress");
    await tab.click("#tab-slips");
    await listed(tab);
  };
  await openSlips();
  assert.deepEqual(await tab.texts(".slip .name"), ["body", "signature"]);
  await tab.click(".slip");
  assert.deepEqual(await tab.texts("#page-name, .block.selected"), ["notes.csv#n4", "The clerk"]);
  await tab.press("3");
  assert.equal(seen(folder).filter((label) => label === "signature").length, 8);
  await openSlips();
  assert.match(await tab.text("#found-count"), /doubt none/);
});

test("an export counts the labelled pages, and its text is that of `indubi export`", async (context) => {
  const folder = halfLabelled();
  const { tab } = await start(context, folder);
  const run = async () => {
    await tab.click("#export-start");
    await tab.until("document.querySelector('#exported .advice')");
    return tab.texts("#exported p");
  };
  await tab.press("Ctrl+e");
  assert.deepEqual(await run(), ["Saved 1 file and model.rules.", "Of 8 pages in them, 4 with labels."]);

  await tab.click("#by-rules");
  await choose(tab, "#roles [name=signature]", "-");
  for (const [format, file] of Object.entries({ markdown: "md", text: "txt", json: "jsonl", table: "csv" })) {
    await choose(tab, "#export-format", format);
    await run();
    const options = ["--model", `${folder}-labelled/model.rules`, "--to", format, "--drop", "signature"];
    const rows = format === "table" ? ["--rows", "page"] : [];
    assert.equal(
      readFileSync(`${folder}-labelled/export/notes.${file}`, "utf8"),
      indubi("export", folder, ...options, ...rows),
    );
  }
});
