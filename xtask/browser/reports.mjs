// Making reports and opening them.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { Browser } from "./browser.mjs";
import { indubi, notes, scratch } from "./support.mjs";

const root = scratch();

/** They get all of `notesWithAStamp` right, but for the stamp. */
export const NOTE_RULES = `label(X) = heading :- top(X) < 100 with right 9, wrong 0.
  label(X) = signature :- top(X) > 800 with right 9, wrong 0.`;

/** The page n5 has a stamp where the others have a signature. */
export function notesWithAStamp() {
  return notes({ labels: (page) => ["heading", "", page === 5 ? "stamp" : "signature"] });
}

/** A path in a folder of its own. @param {string} name */
function freshPath(name) {
  return join(mkdtempSync(join(root, "file-")), name);
}

/** @param {string} name @param {string[]} lines @returns {string} its path */
export function scratchFile(name, lines) {
  const path = freshPath(name);
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

/** A block table of pages that measure 1,000 by 1,000. @param {string[]} rows page, class, box, text and label */
export function blockTable(rows) {
  const header = "page,page_class,x0,y0,x1,y1,text,label,page_width,page_height";
  return scratchFile("blocks.csv", [header, ...rows.map((row) => `${row},1000,1000`)]);
}

/** Starts a browser that must end without an error, and without having asked for anything but reports. */
export function reportOpener({ isDark = false } = {}) {
  const browser = new Browser({ isDark });
  after(async () => {
    await browser.close();
    assert.deepEqual(browser.errors, []);
    const others = browser.requests.filter((address) => !/^(file:.*report\.html$|data:)/.test(address));
    assert.deepEqual(others, []);
  });
  return (/** @type {string} */ rules, /** @type {string[]} */ ...args) => {
    const output = freshPath("report.html");
    indubi("report", scratchFile("notes.rules", [rules]), ...args, "-o", output);
    return browser.open(pathToFileURL(output).href);
  };
}
