// The user's own rules, as a person writes them in the studio.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Browser } from "./browser.mjs";
import { learned, notes, studio } from "./support.mjs";

/** @typedef {import("./browser.mjs").Tab} Tab */

const browser = new Browser();
after(async () => {
  await browser.close();
  assert.deepEqual(browser.errors, []);
});

const SOUND = "label(X) = body :- top(X) > 800.";
const TEXT = "document.querySelector('#pinned').value";
const IS_CLOSED = "document.querySelector('#editor').hidden";
const SELECTED =
  "(({ value, selectionStart, selectionEnd }) => value.slice(selectionStart, selectionEnd))(document.activeElement)";

/**
 * A studio on notes of which half have a heading and a body.
 * @param {import("node:test").TestContext} context
 * @param {string} [rules] what the file of the user's rules holds
 */
async function start(context, rules) {
  const folder = notes({ labels: (page) => (page < 4 ? ["heading", "body", ""] : ["", "", ""]) });
  const file = join(folder, "indubi-pinned.rules");
  if (rules) writeFileSync(file, rules);
  const server = await studio(folder);
  const tab = await browser.open(server.address);
  context.after(() => tab.close().then(server.kill));
  await learned(tab);
  return { tab, file, saved: () => (existsSync(file) ? readFileSync(file, "utf8") : null) };
}

/** Replaces the text of the open editor, and asks to save it. @param {Tab} tab @param {string} text */
async function submit(tab, text) {
  await tab.press("Ctrl+a");
  await tab.type(text);
  await tab.press("Ctrl+Enter");
}

/** Waits until these texts, and no others, are marked. @param {Tab} tab @param {string[]} marks */
function marked(tab, ...marks) {
  const shown = "[...document.querySelectorAll('#faults mark')].map((it) => it.textContent).join()";
  return tab.until(`${shown} === ${JSON.stringify(marks.join())}`);
}

/** @param {Tab} tab @param {string} selector */
function isShown(tab, selector) {
  return tab.value(`document.querySelector(${JSON.stringify(selector)}).checkVisibility()`);
}

test("rules are pinned and edited, with their faults in place", async (context) => {
  const { tab, saved } = await start(context);
  await tab.click(".group summary");
  const [rule] = await tab.texts(".rule pre");
  await tab.click(".pin");
  await tab.until("document.querySelector('#rules').textContent.includes('1 pinned')");
  assert.ok((await tab.texts(".rule:not(:has(.pin)) pre")).includes(rule));

  await tab.press("=");
  await tab.type("% Größe 😀\nlabel(X) = body :- topp(X) > 800 with weight 30.");
  await tab.press("Ctrl+Enter");
  await marked(tab, "topp(X) > 800");
  assert.match(await tab.text("#faults"), /did you mean `top`/);
  await tab.type("top(X) > 800");
  await tab.press("Ctrl+Enter");
  await tab.until("document.querySelector('#rules').textContent.includes('top(X) > 800')");
  assert.match(saved() ?? "", /body :- top\(X\) > 800/);
});

test("each slip is marked with its likely meaning, and only a warning can be overruled", async (context) => {
  const { tab, saved } = await start(context);
  await tab.press("=");
  for (const { text, mark, meant, isWarning = false } of [
    { text: "label(X) = body :- kind(X) = txt.", mark: "txt", meant: "`text`" },
    { text: "lable(X) = body :- top(X) > 800.", mark: "lable", meant: "`label`" },
    { text: "label(X) = body :- just_above(Y, X), lable(Y) = heading.", mark: "lable(Y) = heading", meant: "`label`" },
    { text: "label(X) = body :- just_above(X).", mark: "just_above(X)", meant: "`just_above(A, B)`" },
    { text: `${SOUND}\nlable(X) = heading :- top(X) < 100.`, mark: "lable", meant: "`label`", isWarning: true },
    { text: "label(X) = bod :- top(X) > 800.", mark: "bod", meant: "`body`", isWarning: true },
    { text: 'label(X) = body :- word(X) = "What".', mark: '"What"', meant: "`what`", isWarning: true },
    { text: "label(X) = body :- top(X) > 1200.", mark: "1200", meant: "from 0 to 1000", isWarning: true },
  ]) {
    await submit(tab, text);
    await marked(tab, mark);
    assert.ok((await tab.text("#faults")).includes(meant), text);
    assert.equal(await tab.value(SELECTED), mark);
    assert.equal(await isShown(tab, "#save-anyway"), isWarning, text);
    assert.equal(saved(), null);
  }
});

test("the marks follow the text as it is mended", async (context) => {
  const { tab } = await start(context);
  await tab.press("=");
  await submit(tab, "label(X) = body :- kind(X) = txt, bold(X) = yes.");
  await marked(tab, "txt", "yes");
  await tab.type("text");
  await marked(tab, "yes");
  await tab.click("#faults .fault");
  assert.equal(await tab.value(SELECTED), "yes");
});

test("a new label is saved in spite of its warning, which is then not asked about again", async (context) => {
  const { tab, saved } = await start(context);
  const rule = "label(X) = signature :- top(X) > 800 with weight 30.";
  await tab.press("=");
  await submit(tab, rule);
  await marked(tab, "signature");
  await tab.click("#save-anyway");
  await tab.until(IS_CLOSED);
  assert.equal(saved(), rule);
  await tab.until("document.querySelector('#saved-faults').textContent.includes('are in use, with 1 warning')");
  await tab.until("document.querySelector('#rules').textContent.includes('signature')");

  await tab.press("=");
  await submit(tab, `${rule}\n${SOUND}`);
  await tab.until(IS_CLOSED);
  assert.equal(saved(), `${rule}\n${SOUND}`);
});

test("a typo in the saved file is shown, and a click leads to it", async (context) => {
  const { tab, saved } = await start(context, `% Größe\r\n${SOUND}\r\nlabel(X) = heading :- kind(X) = txt.\r\n`);
  await tab.until("document.querySelector('#saved-faults .fault')");
  assert.match(await tab.text("#saved-faults"), /not in use, as they have 1 fault.*Line 3: .*`text`/);
  await tab.click("#saved-faults .fault");
  await tab.until(`${SELECTED} === 'txt'`);
  assert.equal(await isShown(tab, "#saved-faults"), false);
  await tab.type("text");
  await tab.press("Ctrl+Enter");
  await tab.until(`${IS_CLOSED} && !document.querySelector('#saved-faults').textContent`);
  assert.match(saved() ?? "", /kind\(X\) = text/);
});

test("a reload asks first only if there is unsaved text, and keeps it", async (context) => {
  const { tab, file, saved } = await start(context, "% mine\r\n");
  const asked = () => browser.prompts.splice(0).map((prompt) => prompt.type);
  asked();
  await tab.press("=");
  await tab.load();
  assert.deepEqual([asked(), await tab.value(IS_CLOSED)], [[], true]);

  await tab.press("=");
  await tab.type(SOUND);
  await tab.load();
  assert.deepEqual([asked(), await tab.value(TEXT)], [["beforeunload"], `% mine\n${SOUND}`]);
  assert.ok(await isShown(tab, "#pinned"));

  // The text that came back still knows what it started from.
  writeFileSync(file, "% theirs");
  await tab.click("#editor .primary");
  await tab.until("document.querySelector('#faults').textContent.includes('changed elsewhere')");
  await tab.press("Ctrl+Enter");
  await tab.until(IS_CLOSED);
  assert.equal(saved(), `% mine\n${SOUND}\n\n% theirs`);

  await tab.press("=");
  await tab.type("% given up");
  await tab.click("#cancel");
  await tab.load();
  assert.deepEqual([asked(), await tab.value(IS_CLOSED)], [[], true]);
});
