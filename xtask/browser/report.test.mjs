// The report as a person reads it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Browser } from "./browser.mjs";
import { MARKUP, indubi, notes, scratch } from "./support.mjs";

const browser = new Browser();
after(async () => {
  await browser.close();
  assert.deepEqual(browser.errors, []);
  assert.deepEqual(
    browser.requests.filter((address) => !/^(file:.*report\.html$|data:)/.test(address)),
    [],
  );
});

/** @param {string} rules @param {string[]} args */
function report(rules, ...args) {
  const [model, output] = ["notes.rules", "report.html"].map((name) => join(scratch(), name));
  writeFileSync(model, rules);
  indubi("report", model, ...args, "-o", output);
  return browser.open(pathToFileURL(output).href);
}

test("the mistake comes first, with its reasons, its rule and its scores", async () => {
  const folder = notes({ labels: (page) => ["heading", "", page === 5 ? "stamp" : "signature"] });
  const rules = "label(X) = heading :- top(X) < 100. label(X) = signature :- top(X) > 800.";
  const tab = await report(rules, folder, "--pages", "3");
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
  await tab.click(".rule button");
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
