// Small pictures of pages, each a link to its page.

import { markClasses, tone } from "./chips.mjs";
import { h, rectangle, set, svg } from "./dom.mjs";
import { isDoubt, isMistake, labels, marksOf } from "./findings.mjs";
import { bounds } from "./layout.mjs";
import { linkTo } from "./place.mjs";

/** @param {Page} page @param {Case} its */
function miniature(page, its) {
  const [left, top, right, bottom] = bounds(page);
  const blocks = marksOf(page, its).map((mark, at) => {
    const { box, kind } = page.blocks[at];
    return rectangle(box, `${tone(labels, mark.label)} ${markClasses(mark)} kind-${kind}`);
  });
  const [width, height] = page.picture?.size ?? page.size;
  const scan = page.picture && svg("image", { href: page.picture.address, width, height, preserveAspectRatio: "none" });
  const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, rectangle([left, top, right, bottom], "leaf"), scan, blocks);
}

/**
 * @param {Page} page
 * @param {Case} its
 * @param {Place} place where it leads
 * @param {string} [note] what stands under it, before its mistakes and doubts
 */
export function thumbnail(page, its, place, note) {
  const [mistakes, doubts] = [isMistake, isDoubt].map((test) => its.verdicts.filter(test).length);
  const flag = (/** @type {string} */ sign, /** @type {number} */ count) =>
    its.verdicts.length > 1 ? `${sign} ${count}` : sign;
  const notes = [
    note && h("span", "", note),
    mistakes > 0 && h("b", "", flag("✕", mistakes)),
    doubts > 0 && h("span", "", flag("?", doubts)),
  ];
  const link = linkTo(
    "thumb",
    { ...place, at: its.key, block: undefined },
    miniature(page, its),
    h("span", "notes", notes),
  );
  return set(link, { title: page.name, "aria-label": `${page.name}: ${mistakes} wrong, ${doubts} in doubt` });
}
