// What the studio's tests share: a browser that is watched for errors, and the steps that all of them take.

import assert from "node:assert/strict";
import { after } from "node:test";
import { Browser } from "./browser.mjs";
import { indubi, learned, notes, studio } from "./support.mjs";

/** @typedef {import("./browser.mjs").Tab} Tab */

export const GIVEN = ".tag:not(.suggested) .name";
export const SUGGESTED = ".tag.suggested.labelled .name";

const browser = new Browser();
after(async () => {
  await browser.close();
  assert.deepEqual(browser.errors, []);
  assert.deepEqual(
    browser.requests.filter((address) => !/^(http:\/\/127\.0\.0\.1:|data:)/.test(address)),
    [],
  );
});

/** A studio that has learned what it can. @param {import("node:test").TestContext} context @param {string} folder */
export async function start(context, folder) {
  const server = await studio(folder);
  context.after(server.kill);
  const openAnother = async () => {
    const tab = await browser.open(server.address);
    context.after(() => tab.close());
    await learned(tab);
    return tab;
  };
  return { server, tab: await openAnother(), openAnother };
}

export function halfLabelled() {
  return notes({ labels: (page) => (page < 4 ? ["heading", "body", "signature"] : ["", "", ""]) });
}

/** The block table that other commands see, as a cell for each row and column. @param {string} folder */
export function rows(folder) {
  const table = indubi("convert", folder, "--to", "csv").replace(/"([^"]*)"/g, (_, cell) =>
    cell.replaceAll("\n", " / "),
  );
  const [header, ...lines] = table
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((column, at) => [column, cells[at]])));
}

/** The labels that other commands see. @param {string} folder */
export function seen(folder) {
  return rows(folder).flatMap((row) => (["", "?"].includes(row.label) ? [] : row.label));
}

/** Waits as long as a person needs to look at the page, once its suggestions have settled. @param {Tab} tab */
export async function look(tab) {
  await learned(tab);
  await tab.until("document.querySelector('#accept').ariaDisabled === 'false'");
}

/** @param {Tab} tab */
export async function accept(tab) {
  await look(tab);
  await tab.press("Enter");
}
