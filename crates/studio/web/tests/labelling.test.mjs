import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptance, advice, assignment, markOf, reversal } from "../labelling.mjs";

/** @param {[label: string, suggested: string][]} blocks @returns {Page} */
function page(...blocks) {
  /** @type {(entry: [string, string]) => Block} */
  const block = ([label, value]) => {
    const why = {
      value,
      score: 0.5,
      scoreWords: { figure: "50%", measure: "probability", withheld: null },
      certainty: 0.5,
      reason: "",
      given: null,
      cutShort: false,
      fired: [],
      second: null,
      tie: false,
      ledger: null,
      miss: null,
    };
    return { id: "", box: [0, 0, 1, 1], kind: "text", text: "", label, why };
  };
  return { name: "p", size: [1, 1], label: "?", why: null, blocks: blocks.map(block) };
}

test("the user's label hides the suggestion", () => {
  const [given, open] = page(["", "date"], ["?", "date"]).blocks.map(markOf);
  assert.deepEqual(given, { label: "", isSuggested: false });
  assert.deepEqual(open, { label: "date", isSuggested: true, doubt: 0.5 });
});

test("accepting takes what was shown, and only for blocks that are open", () => {
  const [now, shown] = [page(["logo", "date"], ["?", "body"]), page(["?", "date"], ["?", "sender"])];
  assert.deepEqual(acceptance(now, shown), [{ block: 1, from: "?", to: "sender" }]);
});

test("undoing reverses just what changed", () => {
  const changes = assignment(page(["date", ""], ["?", ""]), [0, 1], "date");
  assert.deepEqual(reversal(changes), [{ block: 1, from: "date", to: "?" }]);
});

test("the advice is to stop at a high score or a level one", () => {
  const canStop = (/** @type {number[]} */ scores) =>
    advice(scores.map((right) => ({ page: "", right, total: 100 }))).canStop;
  assert.equal(canStop([100, 100]), false);
  assert.equal(canStop([10, 96, 96, 96, 96, 96]), true);
  assert.equal(canStop(Array(20).fill(70)), true);
  assert.equal(canStop(Array.from({ length: 20 }, (_, at) => 50 + at)), false);
});
