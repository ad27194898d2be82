import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptance, advice, isDone, markOf, proposal } from "../labelling.mjs";

/** @param {string | null} value @returns {Why | null} */
function suggesting(value) {
  return value === null ? null : /** @type {Why} */ ({ value, certainty: 0.5 });
}

/** @param {[label: string, suggested: string | null][]} blocks @returns {OpenPage} */
function page(...blocks) {
  /** @type {(entry: [string, string | null], at: number) => Block} */
  const block = ([label, value], at) => {
    return { id: `b${at}`, box: [0, 0, 1, 1], kind: "text", text: "", label, why: suggesting(value) };
  };
  const shown = { name: "p", label: "?", why: null, blocks: blocks.map(block), isDone: {} };
  return /** @type {OpenPage} */ (shown);
}

test("the user's label hides the suggestion", () => {
  const [given, open] = page(["", "date"], ["?", "date"]).blocks.map(markOf);
  assert.deepEqual(given, { label: "", isSuggested: false });
  assert.deepEqual(open, { label: "date", isSuggested: true, doubt: 0.5 });
});

test("accepting takes what is shown, and only for blocks that are open", () => {
  assert.deepEqual(acceptance(page(["logo", "date"], ["?", "body"]), "label"), [{ id: "b1", from: "?", to: "body" }]);
  assert.deepEqual(acceptance(page(["logo", null], ["?", null]), "label"), [{ id: "b1", from: "?", to: "" }]);
});

test("accepting a class leaves alone the blocks that nobody has looked at", () => {
  const ofClass = [{ id: null, from: "?", to: "memo" }];
  assert.deepEqual(acceptance({ ...page(["?", null]), why: suggesting("memo") }, "label"), ofClass);
  assert.deepEqual(acceptance({ ...page(["?", "date"]), why: suggesting("memo") }, "class"), ofClass);
  assert.equal(isDone(page(["?", null]), "label"), false);
  assert.deepEqual(acceptance({ ...page(["date", null]), why: suggesting("memo"), wasDone: true }, "label"), []);
});

test("a proposal changes with the suggestions for open blocks alone", () => {
  const shown = proposal(page(["logo", "date"], ["?", "body"]), "label");
  assert.equal(proposal(page(["logo", "logo"], ["?", "body"]), "label"), shown);
  assert.notEqual(proposal(page(["logo", "date"], ["?", "date"]), "label"), shown);
});

test("the advice is to stop at a high score or a level one", () => {
  const canStop = (/** @type {number[]} */ scores) =>
    advice(scores.map((right) => ({ page: "", right, total: 100 }))).canStop;
  assert.equal(canStop([100, 100]), false);
  assert.equal(canStop([10, 96, 96, 96, 96, 96]), true);
  assert.equal(canStop(Array(20).fill(70)), true);
  assert.equal(canStop(Array.from({ length: 20 }, (_, at) => 50 + at)), false);
});
