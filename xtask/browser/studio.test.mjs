// The studio as a person uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Browser } from "./browser.mjs";
import { MARKUP, indubi, learned, name, notes, studio } from "./support.mjs";

const browser = new Browser();
after(async () => {
  await browser.close();
  assert.deepEqual(browser.errors, []);
  assert.deepEqual(
    browser.requests.filter((address) => !/^(http:\/\/127\.0\.0\.1:|data:)/.test(address)),
    [],
  );
});

/** @param {import("node:test").TestContext} context @param {string} folder */
async function start(context, folder) {
  const server = await studio(folder);
  context.after(server.kill);
  return { server, tab: await browser.open(server.address) };
}

/** The labels that other commands see. @param {string} folder */
function seen(folder) {
  return indubi("convert", folder, "--to", "csv").match(/\b(heading|body|signature)\b/g) ?? [];
}

const GIVEN = ".tag:not(.suggested) .name";
const SUGGESTED = ".tag.suggested.labelled .name";

test("label by keyboard, see suggestions, reload, be killed, export", async (context) => {
  const folder = notes();
  const original = readFileSync(join(folder, "notes.csv"), "utf8");
  const { server, tab } = await start(context, folder);
  for (const label of ["heading", "body", "signature"]) await name(tab, label);
  assert.deepEqual(seen(folder), ["heading", "body", "signature"]);
  for (let page = 0; page < 3; page++) {
    await tab.press("Enter");
    await tab.press("Escape", "ArrowDown", "1", "2", "3");
  }
  await tab.press("Enter");
  await learned(tab);
  assert.deepEqual((await tab.texts(SUGGESTED)).sort(), ["body", "heading", "signature"]);
  assert.equal(seen(folder).length, 12, "a suggestion is no label");

  const accepted = await tab.text("#page-name");
  await tab.press("Enter");
  assert.equal(seen(folder).length, 15);
  assert.equal((await tab.texts(".bars title")).at(-1), `${accepted}: 3 of 3 right`);
  await tab.press("Ctrl+z");
  assert.equal(await tab.text("#page-name"), accepted);
  assert.equal(seen(folder).length, 12);

  await tab.press("ArrowDown", "1");
  await tab.load();
  assert.deepEqual([await tab.text("#page-name"), await tab.texts(GIVEN)], [accepted, ["heading"]]);
  await server.kill();
  await tab.press("ArrowDown", "2");
  assert.deepEqual(await tab.texts(GIVEN), ["heading"]);
  assert.match(await tab.text("#notice"), /does not answer/);

  const again = (await start(context, folder)).tab;
  assert.deepEqual([await again.text("#page-name"), await again.texts(GIVEN)], [accepted, ["heading"]]);
  assert.deepEqual(await again.texts("#labels .name"), ["heading", "body", "signature", "no label"]);
  await again.press("Ctrl+e");
  await again.click("#by-rules");
  await again.click("#export-start");
  await again.until("document.querySelector('#exported').textContent.includes('Saved')");
  assert.equal(seen(`${folder}-labelled`).length, 24);
  assert.match(indubi("apply", `${folder}-labelled/model.rules`, folder, "--format", "csv"), /n7,c,label,signature/);
  assert.equal(readFileSync(join(folder, "notes.csv"), "utf8"), original);
});

test("the mouse labels too, and a second tab overwrites nothing", async (context) => {
  const folder = notes({ labels: (page) => (page < 4 ? ["heading", "body", "signature"] : ["", "", ""]) });
  const { server, tab } = await start(context, folder);
  await learned(tab);
  const other = await browser.open(server.address);
  assert.equal(await other.text("#page-name"), await tab.text("#page-name"));
  await tab.click("#block-0", "#block-1");
  await tab.click("#labels [title=signature]");
  assert.deepEqual(await tab.texts(GIVEN), ["signature", "signature"]);
  await other.click("#accept");
  await tab.load();
  assert.deepEqual(await tab.texts(GIVEN), ["signature", "signature", "signature"]);

  await tab.press(".");
  await tab.type("memo");
  await tab.press("Enter");
  assert.match(indubi("convert", folder, "--to", "csv"), /,memo,/);
});

test("rules are pinned and edited, with their faults in place", async (context) => {
  const folder = notes({ labels: (page) => (page < 4 ? ["heading", "body", ""] : ["", "", ""]) });
  const { tab } = await start(context, folder);
  await learned(tab);
  await tab.click(".group summary");
  const [rule] = await tab.texts(".rule pre");
  await tab.click(".pin");
  await tab.until("document.querySelector('#rules').textContent.includes('1 pinned')");
  assert.ok((await tab.texts(".rule:not(:has(.pin)) pre")).includes(rule));

  await tab.press("=");
  await tab.type("% Größe 😀\nlabel(X) = body :- topp(X) > 800 with weight 30.");
  await tab.press("Ctrl+Enter");
  await tab.until("document.querySelector('.fault')");
  assert.match(await tab.text(".fault"), /did you mean `top`/);
  assert.equal(await tab.text(".fault mark"), "topp(X) > 800");
  await tab.type("top(X) > 800");
  await tab.press("Ctrl+Enter");
  await tab.until("document.querySelector('#rules').textContent.includes('top is more than 80% down')");
  assert.match(readFileSync(join(folder, "indubi-pinned.rules"), "utf8"), /body :- top\(X\) > 800/);
});

test("text, labels and file names stay text", async (context) => {
  const file = "<img src=x onerror=window.broken=1>.csv";
  const { tab } = await start(
    context,
    notes({ file, text: MARKUP, labels: (page) => [page < 4 ? MARKUP : "", "", ""] }),
  );
  await learned(tab);
  await tab.press("Escape", "ArrowDown");
  assert.equal(await tab.text("blockquote"), MARKUP);
  assert.deepEqual(await tab.texts(SUGGESTED), [MARKUP]);
  assert.ok((await tab.text("#page-name")).startsWith(file));
  assert.deepEqual(await tab.value("[document.images.length, 'broken' in window]"), [0, false]);
});
