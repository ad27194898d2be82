// Correcting names and blocks, and labelling lines and links.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { GIVEN, SUGGESTED, accept, halfLabelled, rows, seen, start } from "./studio.mjs";
import { learned, name, scratch } from "./support.mjs";

/** @typedef {import("./browser.mjs").Tab} Tab */

/** Six made-up forms of 600 by 800, each with a question of two lines, its answer, and a note. */
function forms() {
  const folder = join(scratch(), "forms");
  const form = (/** @type {number} */ page) =>
    [
      `q,,50,${100 + page},250,200,Name of the ship`,
      `q1,q,50,${100 + page},250,150,Name of`,
      `q2,q,50,150,250,200,the ship`,
      `a,,300,${100 + page},550,200,Ada Lovelace`,
      `z,,50,600,550,700,Signed at sea`,
    ].map((row) => `f${page},600,800,${row}\n`);
  mkdirSync(folder);
  const header = "page,page_width,page_height,block,parent,x0,y0,x1,y1,text\n";
  writeFileSync(join(folder, "forms.csv"), header + [0, 1, 2, 3, 4, 5].flatMap(form).join(""));
  return folder;
}

/** Where a point of a form is in the window. @param {Tab} tab @param {number} x @param {number} y */
async function onPaper(tab, x, y) {
  const { left, top, width } = await tab.value("document.querySelector('.paper').getBoundingClientRect().toJSON()");
  return { x: left + (x * width) / 600, y: top + (y * width) / 600 };
}

/** The rows that other commands see of the open page. @param {Tab} tab @param {string} folder */
async function openRows(tab, folder) {
  const page = (await tab.text("#page-name")).split("#")[1];
  return rows(folder).filter((row) => row.page === page);
}

/** @param {Tab} tab @param {string} list @param {string} from @param {string} [to] without it, the name is deleted */
async function rename(tab, list, from, to) {
  await tab.click(`#${list} [title=${from}] + .menu`);
  if (to) await tab.type(to);
  const action = to ? await tab.text("#rename") : "Delete";
  await tab.click(to ? "#rename" : "#delete-name");
  return action;
}

test("a label or a class is renamed, merged and deleted on all pages, and that is undone", async (context) => {
  const folder = halfLabelled();
  const { tab } = await start(context, folder);
  const distinct = () => [...new Set(seen(folder))];
  assert.equal(await rename(tab, "labels", "heading", "title"), "Rename");
  await learned(tab);
  assert.deepEqual((await tab.texts(SUGGESTED)).sort(), ["body", "signature", "title"]);
  assert.equal(await rename(tab, "labels", "body", "title"), "Merge");
  assert.deepEqual(await tab.texts("#labels .chip"), ["2title", "3signature", "0no label"]);
  await rename(tab, "labels", "signature");
  assert.deepEqual([distinct(), seen(folder).length], [["title"], 8]);

  await tab.load();
  await tab.press("Ctrl+z", "Ctrl+z", "Ctrl+z");
  assert.equal(await tab.text("#notice"), "Undone: Rename “heading” to “title”.");
  assert.deepEqual(distinct(), ["heading", "body", "signature"]);
  await tab.click("#redo");
  assert.deepEqual(distinct(), ["title", "body", "signature"]);

  await tab.press(".");
  await tab.type("memo");
  await tab.press("Enter");
  await rename(tab, "classes", "memo", "note");
  assert.equal((await openRows(tab, folder))[0].page_class, "note");
});

test("blocks are split, merged, drawn, resized and removed, and that is undone", async (context) => {
  const folder = forms();
  const { tab } = await start(context, folder);
  const blocks = async () => (await openRows(tab, folder)).filter((row) => !row.parent);
  const texts = async () => (await blocks()).map((row) => row.text);
  await tab.click("#shape");

  await tab.press("s");
  await tab.clickAt(await onPaper(tab, 100, 152));
  await tab.settle();
  assert.deepEqual(await texts(), ["Name of", "the ship", "Ada Lovelace", "Signed at sea"]);
  await tab.press("m");
  await tab.click("#tool-down");
  await tab.clickAt(await onPaper(tab, 370, 150));
  await tab.settle();
  assert.deepEqual(await texts(), ["Name of / the ship", "Ada", "Lovelace", "Signed at sea"]);

  await tab.press("d");
  await tab.drag(await onPaper(tab, 100, 300), await onPaper(tab, 200, 400));
  await tab.drag(await tab.middle(".handle.se"), await onPaper(tab, 400, 500));
  await name(tab, "stamp");
  const stamp = (await blocks()).find((row) => row.label === "stamp") ?? {};
  const edges = [stamp.x0, stamp.y0, stamp.x1, stamp.y1].map((edge) => 10 * Math.round(Number(edge) / 10));
  assert.deepEqual(edges, [100, 300, 400, 500]);
  await tab.press("Delete");
  assert.deepEqual(await texts(), ["Name of / the ship", "Ada", "Lovelace", ""]);

  await tab.load();
  await tab.press("Ctrl+z", "Ctrl+z", "Ctrl+z", "Ctrl+z");
  assert.equal((await tab.texts(".block")).length, 4);
  await tab.press("Ctrl+b");
  await tab.click("#restore");
  assert.deepEqual(await texts(), ["Name of the ship", "Ada Lovelace", "Signed at sea"]);
});

test("lines are labelled and then suggested, and their blocks stay open", async (context) => {
  const folder = forms();
  const { tab } = await start(context, folder);
  await tab.click("#tasks [value=line_label]");
  await name(tab, "opening");
  for (let page = 0; page < 3; page++) {
    await accept(tab);
    await tab.press("Escape", "ArrowDown", "1", "0");
  }
  assert.deepEqual(await tab.texts(GIVEN), ["opening"]);
  await accept(tab);
  await tab.load();
  await learned(tab);
  assert.deepEqual(await tab.texts(SUGGESTED), ["opening"]);
  await accept(tab);
  await tab.back();
  assert.deepEqual(
    (await openRows(tab, folder)).map((row) => row.label),
    ["?", "opening", "", "?", "?"],
  );
});

test("links are drawn by mouse and by keys, suggested, and removed", async (context) => {
  const folder = forms();
  const { tab } = await start(context, folder);
  const links = async () =>
    (await openRows(tab, folder)).flatMap((row) => (row.links ? `${row.block}>${row.links}` : []));
  await tab.press(",", ",", ",");
  await tab.click("#block-0");
  await tab.click("#block-1");
  assert.deepEqual(await links(), ["q>a"]);
  for (let page = 0; page < 3; page++) {
    await accept(tab);
    await learned(tab);
    if ((await tab.texts(".link")).length === 0) await tab.press("ArrowDown", "l", "ArrowRight", "l");
  }
  await accept(tab);
  await learned(tab);
  assert.deepEqual([await tab.texts("#links .row.suggested"), await links()], [["Name of the ship→Ada Lovelace"], []]);
  await tab.click("#links .row");
  assert.match(await tab.text("#why"), /^Link.*Rules say/);
  await tab.press("Delete");
  assert.deepEqual([await tab.texts(".link"), await tab.text("#page-status")], [[], "✓ done"]);
});

test("the reading order is shown, and goes down a column before across", async (context) => {
  const folder = join(scratch(), "columns");
  const column = (/** @type {number} */ left) =>
    [100, 320, 540].map(
      (top) => `p,600,800,${left},${top + left / 20},${left + 240},${top + 200},Some words of prose\n`,
    );
  mkdirSync(folder);
  writeFileSync(
    join(folder, "p.csv"),
    ["page,page_width,page_height,x0,y0,x1,y1,text\n", ...column(40), ...column(320)].join(""),
  );
  const { tab } = await start(context, folder);
  await tab.press("#");
  const across = await tab.value("[...document.querySelectorAll('.place circle')].map((it) => it.cx.baseVal.value)");
  assert.deepEqual(await tab.texts(".place"), ["1", "2", "3", "4", "5", "6"]);
  assert.deepEqual(
    across.map((/** @type {number} */ x) => x > across[0]),
    [false, false, false, true, true, true],
  );
});
