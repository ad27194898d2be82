import assert from "node:assert/strict";
import { test } from "node:test";
import { framing, readingOrder, spread, textSize } from "../layout.mjs";

test("a row is read from the left, even if it slopes", () => {
  assert.deepEqual(
    readingOrder([
      [50, 9, 90, 19],
      [0, 30, 40, 40],
      [0, 11, 40, 21],
    ]),
    [2, 0, 1],
  );
});

test("tags stay where they are wanted unless they collide", () => {
  assert.deepEqual(spread([10, 100, 100, 300], 20, 400), [10, 90, 110, 300]);
  assert.deepEqual(spread([0, 0, 400, 400], 20, 400), [0, 20, 380, 400]);
});

test("too many tags share the room evenly", () => {
  assert.deepEqual(spread([5, 5, 5, 5, 5], 20, 40), [0, 10, 20, 30, 40]);
});

test("a line fills its box, and a paragraph wraps", () => {
  assert.equal(Math.round(textSize("total", 200, 23)), 20);
  const size = textSize("word ".repeat(100), 300, 200);
  assert.ok(size > 10 && size < 14, String(size));
});

test("margins are cut only from a page whose many blocks huddle", () => {
  /** @type {(count: number, box: Box) => Page} */
  const page = (count, box) => ({
    name: "",
    label: "",
    why: null,
    size: [100, 200],
    blocks: Array(count).fill({ box }),
  });
  assert.deepEqual(framing(page(40, [1, 10, 40, 90]), false), [0, 7, 43, 93]);
  assert.deepEqual(framing(page(3, [1, 10, 40, 90]), false), [0, 0, 100, 200]);
  assert.deepEqual(framing(page(3, [1, 10, 120, 90]), false), [0, 0, 120, 200]);
});
