// Running the command under test, which the variable INDUBI names.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** @typedef {import("./browser.mjs").Tab} Tab */

const INDUBI = process.env.INDUBI ?? "indubi";

/** @type {(() => void)[]} */
const cleanUps = [];
process.on("exit", () => cleanUps.toReversed().forEach((cleanUp) => cleanUp()));

/** Markup that leaves a trace if it is ever taken for markup. */
export const MARKUP = "</script><img src=x onerror=window.broken=1><!--";

/** @param {string[]} args */
export function indubi(...args) {
  return execFileSync(INDUBI, [...args, "--quiet"], { encoding: "utf8" });
}

/** A folder that goes when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "indubi-browser-"));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** @param {string} folder */
export async function studio(folder) {
  const server = spawn(INDUBI, ["studio", folder, "--quiet"], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  cleanUps.push(() => server.kill());
  for await (const address of createInterface(server.stdout)) {
    return { address, kill: () => (server.kill("SIGKILL"), ended) };
  }
  throw new Error("the studio printed no address");
}

/**
 * A folder of eight made-up notes, each with a heading, a body and a signature, in this order.
 * @param {{ file?: string, text?: string, labels?: (page: number) => string[] }} options
 */
export function notes({ file = "notes.csv", text = "Minutes", labels = () => ["", "", ""] } = {}) {
  const folder = join(scratch(), "notes");
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((page) => {
    const [heading, body, signature] = labels(page);
    return [
      `n${page},600,800,a,${200 + page},${50 + page},400,80,${text},${heading}`,
      `n${page},600,800,b,60,${150 + page},540,${500 + page},What was said at the meeting,${body}`,
      `n${page},600,800,c,${400 - page},${700 - page},540,730,The clerk,${signature}`,
    ];
  });
  mkdirSync(folder);
  writeFileSync(
    join(folder, file),
    ["page,page_width,page_height,block,x0,y0,x1,y1,text,label", ...rows, ""].join("\n"),
  );
  return folder;
}

/**
 * Names a label for the selected block, by keyboard.
 * @param {Tab} tab
 * @param {string} label
 */
export async function name(tab, label) {
  await tab.press("/");
  await tab.type(label);
  await tab.press("Enter");
}

/** @param {Tab} tab */
export function learned(tab) {
  return tab.until("!document.querySelector('#learning').textContent && document.body.ariaBusy !== 'true'");
}
