// Draws the studio after some generated letters, into the file that the argument names.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Browser } from "./browser.mjs";
import { indubi, learned, scratch, studio } from "./support.mjs";

const PAGES = 12;
const root = scratch();
const [labelled, letters] = [join(root, "labelled"), join(root, "letters")];
indubi("demo", root);
mkdirSync(letters);
for (const file of readdirSync(labelled)) {
  writeFileSync(join(letters, file), readFileSync(join(labelled, file), "utf8").replace(/ TAGREFS="[^"]*"/g, ""));
}

/** @param {string} address @param {string} name @param {object} asked */
async function call(address, name, asked) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(asked) };
  return (await fetch(address.replace("/?", `/api/${name}?`), request)).json();
}

const [answers, server, browser] = [await studio(labelled), await studio(letters), new Browser()];
for (let done = 0; done < PAGES; done++) {
  const page = await call(server.address, "next", {});
  /** @type {Page} */
  const truth = await call(answers.address, "page", { page });
  while ((await call(server.address, "state", {})).learning);
  const changes = truth.blocks.map(({ label }, block) => ({ block, from: "?", to: label }));
  await call(server.address, "change", { page, changes });
}
const tab = await browser.open(server.address, 1360, 860);
await learned(tab);
await tab.click(".tag.labelled");
await tab.click(".group:nth-child(3) summary");
await tab.until("getComputedStyle(document.querySelector('#accept')).opacity === '1'");
await tab.screenshot(process.argv[2]);
await Promise.all([browser.close(), answers.kill(), server.kill()]);
