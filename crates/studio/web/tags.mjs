// The tags in a page's margins, where they hide nothing, each with a line to its block.

import { chip, markClasses, tone } from "./chips.mjs";
import { counted, fill, h, set, svg } from "./dom.mjs";
import { ownPlace, tagPlaces, wantsTag, withTag } from "./margins.mjs";

/** On a sheet that is narrower, a tag has only its label's key. */
const LEAST_WIDTH_FOR_NAMES = 520;
/** The least margin, the gap between the paper and the tags, and the gap outside them. */
const NAMED_MARGIN = { least: 135, inner: 16, outer: 4 };
const COMPACT_MARGIN = { least: 46, inner: 8, outer: 2 };

/** @param {number} sheetWidth */
export function marginFor(sheetWidth) {
  return sheetWidth < LEAST_WIDTH_FOR_NAMES ? COMPACT_MARGIN : NAMED_MARGIN;
}

/**
 * A block's label in words, with what is amiss.
 * @param {Mark} mark
 */
export function markInWords({ label, isSuggested, truth, doubt }) {
  const given = `${isSuggested ? "suggested " : ""}${label || "no label"}`;
  if (truth !== undefined) return `${given}, but should have ${truth || "no label"}`;
  return doubt === undefined ? given : `${given}, in doubt`;
}

export class Tags {
  element = h("div", "tags");
  #page;
  #margin;
  #places;

  /** @param {TaggedPage} page */
  constructor(page) {
    this.#page = page;
    this.#margin = marginFor(page.sheetWidth);
    this.#places = tagPlaces(page.boxes, page.marks, page.width, page.height);
    const tagged = new Set(this.#places.map((place) => place.block));
    /** The blocks whose tags found no room. */
    this.leftOut = [...page.marks.keys()].filter((at) => wantsTag(page.marks[at]) && !tagged.has(at));
    this.element.classList.toggle("compact", this.#margin === COMPACT_MARGIN);
  }

  /**
   * The block that was selected last has its tag, whatever the room.
   * @param {number[]} selected
   */
  draw(selected) {
    const { boxes, marks, width, height } = this.#page;
    const last = selected.at(-1) ?? -1;
    const isWanted = this.leftOut.includes(last);
    const places = isWanted ? withTag(this.#places, ownPlace(last, boxes[last], width)) : this.#places;
    const leaders = places.map((place) => this.#leader(place, selected));
    const tags = places.map((place) => this.#tag(place, selected));
    const hidden = marks.filter(wantsTag).length - places.length;
    const note = hidden > 0 && h("p", "untagged", `${counted(hidden, "tag")} left out: select a block, or zoom`);
    fill(this.element, svg("svg", { class: "leaders", width, height }, leaders), tags, note);
  }

  /** @param {number} block @param {number[]} selected */
  #classes(block, selected) {
    const { marks, labels } = this.#page;
    const ring = selected.includes(block) ? " selected" : "";
    return `${tone(labels, marks[block].label)} ${markClasses(marks[block])}${ring}`;
  }

  /** @param {TagPlace} place @param {number[]} selected */
  #leader({ block, isLeft, y }, selected) {
    const [{ boxes, width }, gap] = [this.#page, this.#margin.inner];
    const [x0, y0, x1, y1] = boxes[block];
    const [from, edge, end] = isLeft ? [x0, Math.min(0, x0), -gap] : [x1, width, width + gap];
    const level = Math.min(Math.max(y, y0 + 2), Math.max(y0, y1 - 2));
    const points = `${from},${level} ${edge},${level} ${end},${y}`;
    return svg("polyline", { class: this.#classes(block, selected), points });
  }

  /** @param {TagPlace} place @param {number[]} selected */
  #tag({ block, isLeft, y }, selected) {
    const { marks, labels, width, sheetWidth } = this.#page;
    const { least, inner, outer } = this.#margin;
    const mark = marks[block];
    const flag = mark.truth === undefined ? mark.doubt !== undefined && "?" : "✕";
    const classes = `tag ${this.#classes(block, selected)}`;
    const tag = h("div", classes, chip(labels, mark.label), flag && h("span", "flag", flag));
    const room = Math.max(least, (sheetWidth - width) / 2) - inner - outer;
    tag.style[isLeft ? "right" : "left"] = `${width + inner}px`;
    Object.assign(tag.style, { top: `${y}px`, maxWidth: `${room}px` });
    return set(tag, { "data-block": block, "aria-hidden": true, title: markInWords(mark) });
  }
}
