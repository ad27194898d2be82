// The studio as a person uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { GIVEN, SUGGESTED, accept, halfLabelled, seen, start } from "./studio.mjs";
import { MARKUP, indubi, learned, name, notes } from "./support.mjs";

test("label by keyboard, see suggestions, reload, be killed, export", async (context) => {
  const folder = notes();
  const original = readFileSync(join(folder, "notes.csv"), "utf8");
  const { server, tab } = await start(context, folder);
  for (const label of ["heading", "body", "signature"]) await name(tab, label);
  assert.deepEqual(seen(folder), ["heading", "body", "signature"]);
  for (let page = 0; page < 3; page++) {
    await accept(tab);
    await tab.press("Escape", "ArrowDown", "1", "2", "3");
  }
  await accept(tab);
  await learned(tab);
  assert.deepEqual((await tab.texts(SUGGESTED)).sort(), ["body", "heading", "signature"]);
  assert.equal(seen(folder).length, 12, "a suggestion is no label");

  const accepted = await tab.text("#page-name");
  await accept(tab);
  assert.equal(seen(folder).length, 15);
  assert.equal((await tab.texts(".bars title")).at(-1), `${accepted}: 3 of 3 right`);
  await tab.press("Ctrl+z");
  assert.equal(await tab.text("#page-name"), accepted);
  assert.equal(seen(folder).length, 12);
  await tab.press("Ctrl+Shift+z");
  assert.equal(seen(folder).length, 15);
  await tab.click("#undo");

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
  const folder = halfLabelled();
  const { tab, openAnother } = await start(context, folder);
  const other = await openAnother();
  assert.equal(await other.text("#page-name"), await tab.text("#page-name"));
  await tab.click("#block-0", "#block-1");
  await tab.click("#labels [title=signature]");
  assert.deepEqual(await tab.texts(GIVEN), ["signature", "signature"]);
  await accept(other);
  await tab.load();
  assert.deepEqual(await tab.texts(GIVEN), ["signature", "signature", "signature"]);

  await tab.press(".");
  await tab.type("memo");
  await tab.press("Enter");
  assert.match(indubi("convert", folder, "--to", "csv"), /,memo,/);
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
