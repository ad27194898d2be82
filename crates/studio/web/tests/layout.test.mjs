import assert from "node:assert/strict";
import { test } from "node:test";
import { framing, readingOrder } from "../layout.mjs";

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

test("a row of Arabic or Hebrew is read from the right", () => {
  /** @type {Box[]} */
  const boxes = [
    [0, 10, 40, 20],
    [50, 10, 90, 20],
    [0, 30, 90, 40],
  ];
  assert.deepEqual(readingOrder(boxes, true), [1, 0, 2]);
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
