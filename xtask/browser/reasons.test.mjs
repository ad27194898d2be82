// The reasons for a decision, as they stand on the screen.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Browser } from "./browser.mjs";
import { indubi, notes, scratch, studio } from "./support.mjs";

const browser = new Browser();
after(async () => {
  await browser.close();
  assert.deepEqual(browser.errors, []);
});

/**
 * A report on the notes with one block selected, and the score that `apply` prints for that block.
 * @param {string} rules
 * @param {{ block?: number, folder?: string, flags?: string[] }} options
 */
async function reasons(rules, { block = 0, folder = notes({}), flags = [] } = {}) {
  const [model, output] = ["notes.rules", "report.html"].map((name) => join(scratch(), name));
  writeFileSync(model, rules);
  indubi("report", model, folder, ...flags, "-o", output);
  const tab = await browser.open(pathToFileURL(output).href);
  await tab.click(`#block-${block}`);
  const page = await tab.text("#page-name");
  /** @type {{ source: string, object: string, score: number }[]} */
  const rows = JSON.parse(indubi("apply", model, folder, ...flags, "--format", "json"));
  const row = rows.find(({ source, object }) => source.endsWith(page) && object === "abc"[block]);
  return { tab, applied: `${Number((100 * Number(row?.score)).toFixed(1))}%` };
}

test("a rule that matches in part says so, marks what failed, and covers nothing", async () => {
  const rules = `label(X) = heading :- top(X) < 100, height(X) >= 45 with weight 3.
    concept label/1 : weighted exact. descriptor height/1 : real [0 .. 1000].`;
  const { tab, applied } = await reasons(rules);
  assert.equal(await tab.text("#why .score"), `probability ${applied}`);
  assert.deepEqual(await tab.texts("#why .holds"), ["its top is less than 10% down the page"]);
  assert.match(await tab.text("#why .fails .seen"), /^but its height is [23]\.\d+% of the page's$/);
  assert.match(await tab.text("#why .partial header"), /matches in part/);
  await tab.click("#tab-rules");
  assert.match(await tab.text(".rule footer"), /\b0 blocks/);
});

test("a value that wins by favour says so, and no higher probability stands beneath it", async () => {
  const rules = `label(X) = heading :- top(X) < 100 with weight 1.
    concept label/1 : weighted bias {heading: 0, stamp: 0} favour {stamp: 2}.`;
  const { tab, applied } = await reasons(rules);
  assert.equal(await tab.text("#why .score"), `probability ${applied}`);
  assert.deepEqual(await tab.texts(".account b.number"), ["2.0 points", "1.0 points"]);
  assert.match(await tab.text("#why .cause"), /^Favour puts it ahead, though it is not the likeliest/);
});

test("the figure of a covering rule is its match, and precision is named where it decides", async () => {
  const rules = `label(X) = heading :- top(X) < 100 with right 3, wrong 1.
    label(X) = stamp :- top(X) < 200 with right 2, wrong 2.`;
  const { tab, applied } = await reasons(rules);
  assert.deepEqual([await tab.text("#why .score"), applied], ["match 100%", "100%"]);
  assert.match(await tab.text("#why .cause"), /count of right and wrong makes it the less reliable/);
});

test("a withheld value is named with its score and the threshold", async () => {
  const rules = "label(X) = heading :- top(X) < 100 with weight 1. concept label/1 : weighted.";
  const { tab, applied } = await reasons(rules, { flags: ["--threshold", "0.9"] });
  assert.equal(await tab.text("#why .score"), `best probability ${applied}`);
  assert.match(await tab.text("#why .withheld"), /probability of “heading”.*under the threshold of 90%/);
});

test("a mistake shows the given label's points and its nearest miss at once", async () => {
  const rules = `label(X) = signature :- top(X) > 800 with weight 3. label(X) = note :- top(X) > 890 with weight 1.
    label(X) = stamp :- words(X) <= 0 with weight 5.
    concept label/1 : weighted bias {signature: 0, note: 0, stamp: -2}.`;
  const { tab } = await reasons(rules, { block: 2, folder: notes({ labels: () => ["", "", "stamp"] }) });
  assert.equal(await tab.text("#why .given b.number"), "−2.0 points");
  assert.equal(await tab.text("#why .given + .reason .fails"), "it has no wordsbut it has exactly 2 words");
});

test("the studio gives the same words, and users' text runs in its own direction", async () => {
  const folder = notes({ text: "محضر الجلسة" });
  writeFileSync(join(folder, "indubi-pinned.rules"), "label(X) = heading :- rank_from_top(X) = 1.");
  const server = await studio(folder);
  const tab = await browser.open(server.address);
  await tab.until("document.querySelector('.rule')");
  await tab.click("#block-0");
  await tab.until("document.querySelector('#why .holds')");
  assert.equal(await tab.text("#why .holds"), "it is the first from the top");
  assert.equal(await tab.value("getComputedStyle(document.querySelector('#why blockquote')).direction"), "rtl");
  await server.kill();
});
