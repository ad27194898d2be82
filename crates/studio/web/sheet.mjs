// A page with its blocks, which can be picked.

import { markClasses, tone } from "./chips.mjs";
import { fill, h, set } from "./dom.mjs";
import { framing, overlap } from "./layout.mjs";
import { isNotable } from "./margins.mjs";
import { Tags, marginFor, markInWords } from "./tags.mjs";
import { inColumns, isRightToLeft, textSize } from "./writing.mjs";

/** The padding above and below the paper, as in sheet.css. */
const SHEET_PADDING = 40;
/** Zooming fills the width. Where that would gain less than the first of these, it enlarges by the second. */
const LEAST_ZOOM = 1.3;
const BROAD_ZOOM = 2.5;
/** A pointer that moves less has clicked, and not dragged. */
const CLICK_SLACK = 5;
/** A hairline must still be something to click on. */
const LEAST_BLOCK_SIDE = 5;
/** A lower block has no room for the name of its kind. */
const LEAST_HEIGHT_FOR_KIND = 14;
/** Blocks lie under this level, and sheet.css puts the tags above it. */
const TOP_BLOCK_LEVEL = 5000;

export class Sheet {
  isZoomed = false;
  /** @type {(canvas: Canvas) => Element[]} What lies over the blocks. It is asked anew whenever they are drawn. */
  overlay = () => [];
  /** @type {{ page: Page, marks: Mark[], labels: string[] } | undefined} */
  #shown;
  /** @type {{ selected: number[], bound: [string, number][], covered: number[] }} */
  #selection = { selected: [], bound: [], covered: [] };
  /** @type {Element[]} */
  #blocks = [];
  /** @type {Tags | undefined} */
  #tags;

  /**
   * @param {HTMLElement} host
   * @param {(blocks: number[], isAdded: boolean) => void} onPick
   */
  constructor(host, onPick) {
    this.host = set(host, { role: "listbox", tabindex: 0, "aria-label": "The blocks of the page" });
    this.onPick = onPick;
    // The border box, as a scrollbar that comes with a drawing must not cause another.
    new ResizeObserver(() => this.#draw()).observe(host, { box: "border-box" });
    host.addEventListener("pointerdown", (event) => this.#drag(event));
  }

  /** @param {Page} page @param {Mark[]} marks @param {string[]} labels */
  show(page, marks, labels) {
    if (this.#shown?.page.name !== page.name) this.host.scrollTo(0, 0);
    this.#shown = { page, marks, labels };
    this.#draw();
  }

  toggleZoom() {
    this.isZoomed = !this.isZoomed;
    this.#draw();
    this.reveal();
  }

  /**
   * @param {number[]} selected
   * @param {[string, number][]} bound blocks to be named after a rule's variables
   * @param {number[]} covered blocks that a rule covers
   */
  select(selected, bound = [], covered = []) {
    this.#selection = { selected, bound, covered };
    const [isSelected, isCovered] = [new Set(selected), new Set(covered)];
    this.#blocks.forEach((block, at) => {
      block.classList.toggle("selected", isSelected.has(at));
      block.classList.toggle("covered", isCovered.has(at));
      const variable = bound.find((binding) => binding[1] === at)?.[0];
      set(block, { "aria-selected": isSelected.has(at), "data-variable": variable ?? "" });
    });
    this.#tags?.draw(selected);
    set(this.host, { "aria-activedescendant": selected.length ? `block-${selected.at(-1)}` : "" });
  }

  reveal() {
    this.#blocks[this.#selection.selected.at(-1) ?? -1]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Page} page @returns {Canvas} */
  #canvas(page) {
    const [left, top, right, bottom] = framing(page, this.isZoomed);
    const { clientWidth, offsetHeight } = this.host;
    const across = (clientWidth - 2 * marginFor(clientWidth).least) / (right - left);
    const fitting = Math.min(across, (offsetHeight - SHEET_PADDING) / (bottom - top));
    const zoomed = across < LEAST_ZOOM * fitting ? BROAD_ZOOM * fitting : across;
    const scale = this.isZoomed ? zoomed : fitting;
    const scaled = (/** @type {Box} */ box) =>
      /** @type {Box} */ (box.map((it, at) => (it - (at % 2 ? top : left)) * scale));
    return { width: (right - left) * scale, height: (bottom - top) * scale, scale, scaled };
  }

  #draw() {
    if (!this.#shown || !this.host.clientWidth) return;
    const { page, marks, labels } = this.#shown;
    const [canvas, sheetWidth] = [this.#canvas(page), this.host.clientWidth];
    const { width, height, scaled } = canvas;
    const boxes = page.blocks.map((block) => scaled(block.box));
    const isVertical = inColumns(page.blocks);

    this.#blocks = page.blocks.map((block, at) => {
      const text = blockText(block, boxes[at], isVertical[at]);
      const element = h("div", `block ${tone(labels, marks[at].label)} ${markClasses(marks[at])}`, text);
      const spoken = `${block.text.slice(0, 80) || block.kind}: ${markInWords(marks[at])}`;
      set(element, { id: `block-${at}`, role: "option", "data-block": at, "aria-label": spoken });
      return placeBlock(element, boxes[at]);
    });
    this.#tags = new Tags({ boxes, marks, labels, width, height, sheetWidth });
    for (const at of this.#tags.leftOut) set(this.#blocks[at], { title: markInWords(marks[at]) });
    const pipped = this.#tags.leftOut.length > 0 ? this.#blocks.filter((_, at) => isNotable(marks[at])) : [];
    pipped.forEach((block) => block.append(h("span", "pip")));

    const scan = page.picture && set(h("img"), { src: page.picture.address, alt: "", draggable: false });
    if (scan && page.picture) place(scan, scaled([0, 0, ...page.picture.size]));
    const layers = [h("div", "scan", scan), ...this.#blocks, this.#tags.element, ...this.overlay(canvas)];
    const paper = h("div", scan ? "paper scanned" : "paper", layers);
    const margin = Math.max(marginFor(sheetWidth).least, (sheetWidth - width) / 2);
    paper.classList.toggle("broad", Math.floor(width + 2 * margin) > sheetWidth);
    Object.assign(paper.style, { width: `${width}px`, height: `${height}px`, marginInline: `${margin}px` });
    fill(this.host, paper);
    const { selected, bound, covered } = this.#selection;
    this.select(selected, bound, covered);
  }

  /**
   * A click or a tap picks a block, and a drag with the mouse all that it touches. A finger that moves scrolls.
   * @param {PointerEvent} start
   */
  #drag(start) {
    const isOnScrollbar = start.offsetX >= this.host.clientWidth || start.offsetY >= this.host.clientHeight;
    if (start.button !== 0 || (start.target === this.host && isOnScrollbar)) return;
    const hit = /** @type {Element} */ (start.target).closest("[data-block]")?.getAttribute("data-block");
    const [band, done, isFinger] = [h("div", "band"), new AbortController(), start.pointerType === "touch"];
    /** @type {(end: PointerEvent) => Box} */
    const swept = ({ x, y }) => [
      Math.min(start.x, x),
      Math.min(start.y, y),
      Math.max(start.x, x),
      Math.max(start.y, y),
    ];
    const finish = () => (done.abort(), band.remove());
    const release = (/** @type {PointerEvent} */ end) => {
      finish();
      const isClick = isFinger || Math.hypot(end.x - start.x, end.y - start.y) < CLICK_SLACK;
      const clicked = hit ? [Number(hit)] : [];
      this.onPick(isClick ? clicked : this.#blocksIn(swept(end)), end.shiftKey || end.ctrlKey || end.metaKey);
    };
    if (!isFinger) addEventListener("pointermove", (end) => this.host.append(place(band, swept(end))), done);
    addEventListener("pointerup", release, done);
    addEventListener("pointercancel", finish, done);
  }

  /** @param {Box} area of the window */
  #blocksIn(area) {
    return [...this.#blocks.keys()].filter((at) => {
      const { left, top, right, bottom } = this.#blocks[at].getBoundingClientRect();
      return overlap([left, top, right, bottom], area);
    });
  }
}

/** @param {HTMLElement} element @param {Box} box */
export function place(element, [x0, y0, x1, y1]) {
  Object.assign(element.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` });
  return element;
}

/** @param {Box} box @returns {Size} */
function drawnSize([x0, y0, x1, y1]) {
  return [Math.max(LEAST_BLOCK_SIDE, x1 - x0), Math.max(LEAST_BLOCK_SIDE, y1 - y0)];
}

/** @param {HTMLElement} element @param {Box} box */
function placeBlock(element, box) {
  const [width, height] = drawnSize(box);
  // Small blocks lie on top of the large ones that hold them.
  element.style.zIndex = String(Math.max(1, TOP_BLOCK_LEVEL - Math.round(Math.sqrt(width * height))));
  return place(element, [box[0], box[1], box[0] + width, box[1] + height]);
}

/** @param {Block} block @param {Box} box @param {boolean} isVertical */
function blockText({ text, kind }, box, isVertical) {
  const [width, height] = drawnSize(box);
  if (!text) return h("span", `text bare ${kind}`, kind !== "text" && height >= LEAST_HEIGHT_FOR_KIND && kind);
  const element = h("span", isVertical ? "text vertical" : "text", text);
  const [along, across] = isVertical ? [height, width] : [width, height];
  element.style.fontSize = `${textSize(text, along - 4, across - 1)}px`;
  return set(element, { dir: isRightToLeft(text) ? "rtl" : "ltr" });
}
