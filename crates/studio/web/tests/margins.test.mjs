import assert from "node:assert/strict";
import { test } from "node:test";
import { TAG_PITCH, ownPlace, spread, tagPlaces, withTag } from "../margins.mjs";

const [WIDTH, HEIGHT] = [600, 400];
/** @type {Box[]} Six columns of forty blocks. */
const boxes = Array.from({ length: 240 }, (_, at) => {
  const [x, y] = [100 * (at % 6), 10 * Math.floor(at / 6)];
  return [x, y, x + 90, y + 8];
});
/** @type {Mark[]} */
const marks = boxes.map((_, at) => ({
  label: at === 200 ? "rare" : "text",
  isSuggested: false,
  truth: at % 50 === 49 ? "heading" : undefined,
  doubt: at % 50 === 48 ? 0.5 : undefined,
}));

/** @param {TagPlace[]} places */
function assertApart(places) {
  for (const a of places) {
    const near = places.filter((b) => a.isLeft === b.isLeft && Math.abs(a.y - b.y) < TAG_PITCH - 1e-6);
    assert.deepEqual(near, [a]);
  }
}

test("tags stay where they are wanted unless they collide", () => {
  assert.deepEqual(spread([10, 100, 100, 300], 20, 400), [10, 90, 110, 300]);
  assert.deepEqual(spread([0, 0, 400, 400], 20, 400), [0, 20, 380, 400]);
});

test("a dense page tags its mistakes, its doubts and each label, and no tag lies on another", () => {
  const places = tagPlaces(boxes, marks, WIDTH, HEIGHT);
  assertApart(places);
  const tagged = places.map((place) => place.block);
  for (const block of [48, 49, 98, 99, 148, 149, 198, 199, 200]) assert.ok(tagged.includes(block), String(block));
});

test("any block can be given its tag", () => {
  const places = tagPlaces(boxes, marks, WIDTH, HEIGHT);
  boxes.forEach((box, block) => {
    const more = withTag(places, ownPlace(block, box, WIDTH));
    assertApart(more);
    assert.ok(more.some((place) => place.block === block));
  });
});
