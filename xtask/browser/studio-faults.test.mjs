// The studio saves nothing that the user has not seen, and loses nothing without a word.

import assert from "node:assert/strict";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { GIVEN, SUGGESTED, accept, halfLabelled, look, rows, seen, start } from "./studio.mjs";
import { learned, name, notes, scratch } from "./support.mjs";

/** A page without blocks, as a blank scan gives. */
const BLANK = `<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
  <Page imageFilename="" imageWidth="600" imageHeight="800"/></PcGts>`;

/**
 * Clicks twice, 200 ms apart by the page's own clock, which a busy machine cannot stretch as it could the test's.
 * @param {import("./browser.mjs").Tab} tab
 * @param {string} selector
 */
async function clickTwice(tab, selector) {
  const click = `document.querySelector(${JSON.stringify(selector)}).click()`;
  await tab.value(`new Promise((done) => (${click}, setTimeout(() => done(${click}), 200)))`);
  await tab.settle();
}

test("two clicks on Accept accept one page, and two on a label label one block", async (context) => {
  const folder = halfLabelled();
  const { tab } = await start(context, folder);
  await look(tab);
  await clickTwice(tab, "#accept");
  assert.equal(await tab.text("#done-count"), "5 of 8 done");
  await look(tab);
  await tab.clickAt(await tab.middle("#accept"), 2);
  await look(tab);
  assert.equal(seen(folder).length, 18);

  await tab.click("#block-0");
  await clickTwice(tab, "#labels [title=body]");
  assert.deepEqual(await tab.texts(GIVEN), ["body"]);
  await sleep(600);
  await tab.clickAt(await tab.middle("#labels [title=signature]"), 2);
  await tab.settle();
  assert.deepEqual((await tab.texts(GIVEN)).sort(), ["body", "signature"]);
});

test("keys and colours stay after a correction, a reload and a restart", async (context) => {
  const folder = notes({ labels: (page) => (page === 0 ? ["address", "", "date"] : ["heading", "body", "signature"]) });
  const { server, tab } = await start(context, folder);
  const chips = "[...document.querySelectorAll('#labels .chip')].map((it) => it.className + it.textContent)";
  const before = await tab.value(chips);
  await tab.press("Escape", "ArrowDown", "2");
  await tab.load();
  assert.deepEqual(await tab.value(chips), before);
  await server.kill();
  assert.deepEqual(await (await start(context, folder)).tab.value(chips), before);
});

test("a blank page is done once it is accepted", async (context) => {
  const folder = join(scratch(), "blank");
  mkdirSync(folder);
  for (const file of ["a.xml", "b.xml"]) writeFileSync(join(folder, file), BLANK);
  const { tab } = await start(context, folder);
  const first = await tab.text("#page-name");
  await accept(tab);
  assert.equal(await tab.text("#done-count"), "1 of 2 done");
  assert.notEqual(await tab.text("#page-name"), first);
  await tab.press("Ctrl+z");
  assert.deepEqual([await tab.text("#page-name"), await tab.text("#done-count")], [first, "0 of 2 done"]);
});

test("pages are sorted from a reject on, and their blocks get suggestions later", async (context) => {
  const folder = notes();
  const { tab } = await start(context, folder);
  await accept(tab);
  assert.match(await tab.text("#notice"), /^Nothing here has a label/);
  await tab.click("#classes [title='']");
  await accept(tab);
  assert.equal(await tab.text("#tasks [aria-current=true]"), "Classes");
  await tab.click("#class-name");
  await tab.type("memo");
  await tab.click("#add-class");
  for (let page = 0; page < 6; page++) {
    await accept(tab);
    await tab.press("1");
  }
  const cells = (/** @type {string} */ column) => rows(folder).map((row) => row[column]);
  assert.deepEqual(cells("page_class").sort(), [...Array(3).fill(""), ...Array(21).fill("memo")]);
  assert.deepEqual(cells("label"), Array(24).fill("?"));

  await tab.click("#tasks [value=label]");
  await tab.click("#label-name");
  await tab.type("heading");
  await tab.click("#add-label");
  for (let page = 0; page < 3; page++) {
    await accept(tab);
    await tab.press("Escape", "ArrowDown", "1", "0", "0");
  }
  await accept(tab);
  await learned(tab);
  assert.deepEqual([await tab.texts(SUGGESTED), await tab.text("#done-count")], [["heading"], "4 of 8 done"]);
});

test("the labels of a file that was moved give a warning, and go back to it", async (context) => {
  const folder = notes();
  const first = await start(context, folder);
  await name(first.tab, "heading");
  await first.server.kill();
  mkdirSync(join(folder, "box"));
  renameSync(join(folder, "notes.csv"), join(folder, "box", "notes.csv"));
  const { tab } = await start(context, folder);
  assert.match(await tab.text("#strays p"), /^You labelled notes.csv#n\d, .* It seems to be box\/notes.csv#n\d now.$/);
  await tab.click("#strays button");
  assert.deepEqual([await tab.text("#strays"), seen(folder)], ["", ["heading"]]);
});

test("Back and Forward go through the pages, and Next page goes on when all are done", async (context) => {
  const { tab } = await start(context, notes({ labels: () => ["heading", "", ""] }));
  const shown = () => tab.text("#page-name");
  assert.deepEqual([await shown(), await tab.text("#accept-name")], ["notes.csv#n0", "Next page"]);
  await accept(tab);
  await accept(tab);
  assert.equal(await shown(), "notes.csv#n2");
  await tab.back();
  assert.equal(await shown(), "notes.csv#n1");
  await tab.load();
  await tab.forward();
  assert.equal(await shown(), "notes.csv#n2");
  await tab.press("[");
  await tab.until("document.querySelector('#page-name').textContent === 'notes.csv#n1'");
});

test("at no width does a control cover another, a panel or the window's edge", async (context) => {
  const { tab } = await start(context, halfLabelled());
  await tab.press("Ctrl+b");
  for (const width of [390, 700, 1000, 1440]) {
    await tab.resize(width, 900);
    const misplaced = await tab.value(`{
      const controls = [...document.querySelectorAll(".top button, .stage button")].filter((it) => it.offsetWidth);
      const boxOf = (element) => element.getBoundingClientRect();
      const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
      const others = [...controls, ...document.querySelectorAll(".side, .sheet")];
      const covers = (it) => others.some((other) => other !== it && meet(boxOf(it), boxOf(other)));
      controls.filter((it) => covers(it) || boxOf(it).right > innerWidth).map((it) => it.textContent);
    }`);
    assert.deepEqual(misplaced, [], `at ${width} px`);
  }
});
