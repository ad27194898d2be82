// How a report looks: on small and dark screens, on dense pages, and in other scripts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTE_RULES, blockTable, notesWithAStamp, reportOpener } from "./reports.mjs";

/** @typedef {import("./browser.mjs").Tab} Tab */

const report = reportOpener({ isDark: true });

/** @param {Tab} tab @param {string} selector @returns {Promise<DOMRect[]>} */
function rectangles(tab, selector) {
  return tab.value(`[...document.querySelectorAll("${selector}")].map((it) => it.getBoundingClientRect().toJSON())`);
}

/**
 * Where each character of an element's text is drawn.
 * @param {Tab} tab
 * @param {string} selector
 * @returns {Promise<DOMRect[]>}
 */
function characters(tab, selector) {
  return tab.value(`{
    const texts = document.createTreeWalker(document.querySelector("${selector}"), NodeFilter.SHOW_TEXT);
    const boxes = [];
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (let at = 0; at < text.length; at++) {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        boxes.push(range.getBoundingClientRect().toJSON());
      }
    }
    boxes;
  }`);
}

/** @param {Tab} tab */
async function assertTagsApart(tab) {
  const tags = await rectangles(tab, ".tag");
  for (const a of tags) {
    const touched = tags.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
    assert.deepEqual(touched, [a]);
  }
}

/** Six columns of fifty blocks, of which three are wrongly taken for text. */
function newspaper() {
  const block = (/** @type {number} */ at) => {
    const [x, y] = [20 + 160 * (at % 6), 20 + 19 * Math.floor(at / 6)];
    return `front,,${x},${y},${x + 150},${y + 16},News ${at},${at % 100 === 57 ? "notice" : "text"}`;
  };
  return report("label(X) = text :- width(X) > 100.", blockTable(Array.from({ length: 300 }, (_, at) => block(at))));
}

test("a phone and a tablet give the page room, and no view is wider than the screen", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp());
  for (const { width, height, least } of [
    { width: 390, height: 844, least: 250 },
    { width: 768, height: 1024, least: 350 },
  ]) {
    await tab.resize(width, height);
    for (const view of ["rules", "scores", "pages"]) {
      await tab.click(`#tab-${view}`);
      const excess = `[document.documentElement, document.querySelector("main:not([hidden])")]
        .map((it) => it.scrollWidth - it.clientWidth)`;
      assert.deepEqual(await tab.value(excess), [0, 0], `${view} at ${width}`);
    }
    const [[paper], [why]] = [await rectangles(tab, ".paper"), await rectangles(tab, "#why")];
    assert.ok(paper.width > least && why.width > 240, `${paper.width} and ${why.width} at ${width}`);
    for (const tag of await rectangles(tab, ".tag")) assert.ok(tag.left >= 0 && tag.right <= width);
  }
});

test("a finger that moves over the page scrolls, and selects nothing", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp());
  /** @param {string[]} types */
  const touch = (...types) =>
    tab.value(`${JSON.stringify(types)}.forEach((type, at) => document.querySelector("#block-0").dispatchEvent(
      new PointerEvent(type, { bubbles: true, pointerType: "touch", clientY: at })))`);
  await touch("pointerdown", "pointermove");
  assert.deepEqual(await rectangles(tab, ".band"), []);
  await touch("pointercancel");
  assert.equal(await tab.text(".block.selected"), "The clerk");
  await touch("pointerdown", "pointerup");
  assert.equal(await tab.text(".block.selected"), "Minutes");
});

test("on a dark screen all text is light, and no ground is", async () => {
  const tab = await report(NOTE_RULES, notesWithAStamp());
  const amiss = await tab.value(`{
    const brightness = (colour) => colour.match(/^rgb\\((\\d+), (\\d+), (\\d+)\\)$/)?.slice(1).reduce((a, b) => a + b / 3, 0);
    const isAmiss = ({ color, backgroundColor }) => brightness(color) < 128 || brightness(backgroundColor) > 128;
    const all = [...document.querySelectorAll("body, body :not(.swatch, .flag, .meter span, .confusion td)")];
    all.filter((it) => isAmiss(getComputedStyle(it))).map((it) => it.tagName + "." + it.className);
  }`);
  assert.deepEqual(amiss, []);
});

test("on a newspaper no tag lies on another, and the mistakes and the selected block have theirs", async () => {
  const tab = await newspaper();
  for (const width of [1440, 768, 390]) {
    await tab.resize(width, 900);
    await assertTagsApart(tab);
    assert.equal((await tab.texts(".tag.wrong")).length, 3);
    assert.match(await tab.text(".untagged"), new RegExp(`^${300 - (await tab.texts(".tag")).length} tags left out`));
  }
  await tab.click("#block-63");
  assert.equal(await tab.value("document.querySelector('.tag.selected').dataset.block"), "63");
  await assertTagsApart(tab);
});

test("long labels are shown whole in the scores", async () => {
  const long = (/** @type {string} */ part) => `MarginalZoneOfTheEditor:${part}:note-in-a-later-hand-than-the-text`;
  const pages = blockTable([`p,,100,10,900,50,One,${long("upper")}`, `p,,100,900,900,950,Two,${long("lower")}`]);
  const tab = await report(`label(X) = "${long("upper")}" :- top(X) < 100.`, pages);
  await tab.click("#tab-scores");
  for (const cell of [".tables tbody th", ".confusion tbody th", ".confusion thead th + th"]) {
    const [[box], letters] = [await rectangles(tab, cell), await characters(tab, `${cell} .name`)];
    const isInside = (/** @type {DOMRect} */ it) =>
      it.left >= box.left - 2 && it.right <= box.right + 2 && it.top >= box.top - 2 && it.bottom <= box.bottom + 2;
    assert.equal(letters.filter(isInside).length, long("upper").length, cell);
  }
});

test("Chinese runs downwards, in a column's head and in a tall block", async () => {
  const labels = ["一", "二", "三", "四", "五", "六"].map((number) => `${number}卷正文小注`);
  const rows = labels.map((label, at) => `p,,${100 * at + 50},100,${100 * at + 100},900,天地玄黃,${label}`);
  const tab = await report(`label(X) = "${labels[0]}" :- left(X) < 100.`, blockTable(rows));
  const isDownwards = (/** @type {DOMRect[]} */ [first, second]) =>
    second.top > first.top && second.left === first.left;
  assert.ok(isDownwards(await characters(tab, "#block-0")));
  await tab.click("#tab-scores");
  assert.ok(isDownwards(await characters(tab, ".upright .name")));
});

test("Arabic and Hebrew start at the right, and so do their rows of blocks", async () => {
  for (const text of ["هذه صفحة من كتاب قديم!", "זה עמוד מתוך ספר ישן!"]) {
    const pages = blockTable([`p,,50,50,480,80,${text},`, `p,,520,50,950,80,${text},`]);
    const tab = await report(NOTE_RULES, pages);
    await tab.press("ArrowDown");
    assert.equal(await tab.value("document.querySelector('.block.selected').id"), "block-1");
    for (const selector of ["#block-1", "blockquote"]) {
      const [[box], letters] = [await rectangles(tab, selector), await characters(tab, selector)];
      assert.ok(box.right - letters[0].right < 15, `${selector} starts at the right`);
      assert.ok(letters[letters.length - 1].left < letters[letters.length - 2].left, `${selector} ends at the left`);
    }
  }
});
