import assert from "node:assert/strict";
import { test } from "node:test";
import { inColumns, isRightToLeft, textSize } from "../writing.mjs";

test("a line fills its box, and a paragraph wraps", () => {
  assert.equal(Math.round(textSize("total", 200, 23)), 20);
  const size = textSize("word ".repeat(100), 300, 200);
  assert.ok(size > 10 && size < 14, String(size));
});

test("a Chinese character is as wide as it is high", () => {
  assert.equal(textSize("天地玄黃宇", 100, 24), 20);
});

test("most letters give a text its direction", () => {
  const texts = ["PDF ملف جديد", "שלום עולם", "the word שלום", "1997", ""];
  assert.deepEqual(texts.map(isRightToLeft), [true, true, false, false, false]);
});

test("a square block of Chinese follows the slender ones of its page", () => {
  /** @type {(text: string, width: number, height: number) => Pick<Block, "text" | "box">} */
  const block = (text, width, height) => ({ text, box: [0, 0, width, height] });
  const body = block("天地玄黃", 100, 100);
  assert.deepEqual(inColumns([body, block("卷一", 10, 90), block("Index", 10, 90)]), [true, true, false]);
  assert.deepEqual(inColumns([body, block("卷一", 90, 10)]), [false, false]);
});
