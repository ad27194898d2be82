// A page with its blocks. Labels stand in the margins, where they hide nothing however dense the page is.

import { fill, h, percent, set, svg } from "./dom.mjs";
import { framing, overlap, spread, textSize } from "./layout.mjs";

/** The key of each label, by its position. */
export const KEYS = "123456789abcdefghijklmnopqrstuvwxyz";
/** A decision that is less certain is marked. */
export const DOUBTFUL = 0.75;
const COLOURS = 8;
const TAG_HEIGHT = 21;
const TAG_GAP = 16;

/**
 * The classes that give a label its colour and, once the colours repeat, its hatching.
 * @param {string[]} labels
 * @param {string} label
 */
export function tone(labels, label) {
  const at = labels.indexOf(label);
  return at < 0 ? "tone-none" : `tone-${at % COLOURS} hatch-${Math.floor(at / COLOURS) % 3}`;
}

/**
 * A label as it is shown everywhere: its key on its colour, and its name.
 * @param {string[]} labels
 * @param {string} label
 */
export function chip(labels, label) {
  const key = label ? (KEYS[labels.indexOf(label)] ?? "") : "0";
  return h(
    "span",
    `chip ${tone(labels, label)}`,
    h("span", "swatch", key),
    h("span", "name", h("bdi", "", label || "no label")),
  );
}

/** @param {string} name */
export function classChip(name) {
  return h("span", "chip class", h("span", "name", h("bdi", "", name || "no class")));
}

/** @param {Why} why */
export function doubtOf(why) {
  return why.certainty < DOUBTFUL ? why.certainty : undefined;
}

/** @param {Mark} mark */
export function markClasses(mark) {
  const flags = [mark.label && "labelled", mark.isSuggested && "suggested", mark.truth !== undefined && "wrong"];
  return [...flags, mark.doubt !== undefined && "doubtful"].filter(Boolean).join(" ");
}

export class Sheet {
  isZoomed = false;
  /** @type {(canvas: Canvas) => Element[]} What lies over the blocks. It is asked anew whenever they are drawn. */
  overlay = () => [];
  /** @type {[Page, Mark[], string[]] | undefined} */
  #shown;
  /** @type {[number[], [string, number][], number[]]} */
  #selection = [[], [], []];
  /** @type {Element[][]} For each block: itself, and any tag and leader. */
  #parts = [];

  /**
   * @param {HTMLElement} host
   * @param {(blocks: number[], isAdded: boolean) => void} onPick
   */
  constructor(host, onPick) {
    this.host = set(host, { role: "listbox", tabindex: 0, "aria-label": "The blocks of the page" });
    this.onPick = onPick;
    new ResizeObserver(() => this.#draw()).observe(host);
    host.addEventListener("pointerdown", (event) => this.#drag(event));
  }

  /** @param {Page} page @param {Mark[]} marks @param {string[]} labels */
  show(page, marks, labels) {
    if (this.#shown?.[0].name !== page.name) this.host.scrollTo(0, 0);
    this.#shown = [page, marks, labels];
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
    this.#selection = [selected, bound, covered];
    const [isSelected, isCovered] = [new Set(selected), new Set(covered)];
    this.#parts.forEach((parts, at) => {
      parts.forEach((part) => part.classList.toggle("selected", isSelected.has(at)));
      parts[0].classList.toggle("covered", isCovered.has(at));
      const variable = bound.find((binding) => binding[1] === at)?.[0];
      set(parts[0], { "aria-selected": isSelected.has(at), "data-variable": variable ?? "" });
    });
    set(this.host, { "aria-activedescendant": selected.length ? `block-${selected.at(-1)}` : "" });
  }

  reveal() {
    this.#parts[this.#selection[0].at(-1) ?? -1]?.[0].scrollIntoView({ block: "nearest" });
  }

  #draw() {
    if (!this.#shown || !this.host.clientWidth) return;
    const [page, marks, labels] = this.#shown;
    const [left, top, right, bottom] = framing(page, this.isZoomed);
    const across = (this.host.clientWidth - 2 * Math.min(135, this.host.clientWidth / 5)) / (right - left);
    const scale = this.isZoomed ? across : Math.min(across, (this.host.clientHeight - 34) / (bottom - top));
    const [width, height] = [(right - left) * scale, (bottom - top) * scale];
    const scaled = (/** @type {Box} */ box) =>
      /** @type {Box} */ (box.map((it, at) => (it - (at % 2 ? top : left)) * scale));
    const boxes = page.blocks.map((block) => scaled(block.box));

    const blocks = page.blocks.map((block, at) => blockElement(block, at, boxes[at], marks[at], labels));
    this.#parts = blocks.map((block) => [block]);
    const margin = (this.host.clientWidth - width) / 2 - TAG_GAP - 4;
    const tags = tagPlaces(boxes, marks, width, height).map(({ at, isLeft, y }) => {
      const [x0, y0, x1, y1] = boxes[at];
      const [from, edge, end] = isLeft ? [x0, Math.min(0, x0), -TAG_GAP] : [x1, width, width + TAG_GAP];
      const level = Math.min(Math.max(y, y0 + 2), Math.max(y0, y1 - 2));
      const classes = `${tone(labels, marks[at].label)} ${markClasses(marks[at])}`;
      const leader = svg("polyline", { class: classes, points: `${from},${level} ${edge},${level} ${end},${y}` });
      const tag = tagElement(at, marks[at], labels);
      const side = { [isLeft ? "right" : "left"]: `${width + TAG_GAP}px` };
      Object.assign(tag.style, side, { top: `${y}px`, maxWidth: `${margin}px` });
      this.#parts[at].push(tag, leader);
      return { tag, leader };
    });
    const scan = page.picture && set(h("img"), { src: page.picture.address, alt: "", draggable: false });
    if (scan && page.picture) place(scan, scaled([0, 0, ...page.picture.size]));
    const leaders = svg(
      "svg",
      { class: "leaders", width, height },
      tags.map((it) => it.leader),
    );
    const paper = h(
      "div",
      scan ? "paper scanned" : "paper",
      h("div", "scan", scan),
      leaders,
      blocks,
      tags.map((it) => it.tag),
      this.overlay({ width, height, scale, scaled }),
    );
    Object.assign(paper.style, { width: `${width}px`, height: `${height}px` });
    fill(this.host, paper);
    this.select(...this.#selection);
  }

  /**
   * A click picks a block, and a drag all that it touches.
   * @param {PointerEvent} start
   */
  #drag(start) {
    if (start.button !== 0 || (start.target === this.host && start.offsetX >= this.host.clientWidth)) return;
    const hit = /** @type {Element} */ (start.target).closest("[data-block]")?.getAttribute("data-block");
    const [band, done] = [h("div", "band"), new AbortController()];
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
      const touched = [...this.#parts.keys()].filter((at) => {
        const { left, top, right, bottom } = this.#parts[at][0].getBoundingClientRect();
        return overlap([left, top, right, bottom], swept(end));
      });
      const isClick = Math.hypot(end.x - start.x, end.y - start.y) < 5;
      this.onPick(isClick ? (hit ? [Number(hit)] : []) : touched, end.shiftKey || end.ctrlKey || end.metaKey);
    };
    addEventListener("pointermove", (end) => this.host.append(place(band, swept(end))), done);
    addEventListener("pointerup", release, done);
    addEventListener("pointercancel", finish, done);
  }
}

/** @param {HTMLElement} element @param {Box} box */
function place(element, [x0, y0, x1, y1]) {
  Object.assign(element.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` });
  return element;
}

/** @param {Block} block @param {number} at @param {Box} box @param {Mark} mark @param {string[]} labels */
function blockElement(block, at, box, mark, labels) {
  // A hairline must still be something to click on.
  const [width, height] = [Math.max(5, box[2] - box[0]), Math.max(5, box[3] - box[1])];
  const kind = block.kind === "text" || height < 14 ? "" : block.kind;
  const text = h("span", block.text ? "text" : `text bare ${block.kind}`, block.text || kind);
  if (block.text) text.style.fontSize = `${textSize(block.text, width - 4, height - 1)}px`;
  const element = h("div", `block ${tone(labels, mark.label)} ${markClasses(mark)}`, text);
  // Small blocks lie on top of the large ones that hold them.
  element.style.zIndex = String(Math.max(1, 5000 - Math.round(Math.sqrt(width * height))));
  const spoken = `${block.text.slice(0, 80) || block.kind}: ${mark.isSuggested ? "suggested " : ""}${mark.label || "no label"}`;
  set(element, { id: `block-${at}`, role: "option", "data-block": at, "aria-label": spoken });
  return place(element, [box[0], box[1], box[0] + width, box[1] + height]);
}

/** @param {number} at @param {Mark} mark @param {string[]} labels */
function tagElement(at, mark, labels) {
  const isWrong = mark.truth !== undefined;
  const tag = h(
    "div",
    `tag ${tone(labels, mark.label)} ${markClasses(mark)}`,
    chip(labels, mark.label),
    isWrong && h("span", "flag", "✕"),
    !isWrong && mark.doubt !== undefined && h("span", "flag", `${percent(mark.doubt)}?`),
  );
  const title = (mark.label || "no label") + (isWrong ? `, but should have ${mark.truth || "no label"}` : "");
  return set(tag, { "data-block": at, "aria-hidden": true, title });
}

/**
 * Each tag goes to the nearer margin, or for a block in the middle to the one with more room at its height.
 * @param {Box[]} boxes
 * @param {Mark[]} marks
 * @param {number} width
 * @param {number} height
 */
function tagPlaces(boxes, marks, width, height) {
  const wanted = (/** @type {number} */ at) => boxes[at][1] + Math.min(TAG_HEIGHT, boxes[at][3] - boxes[at][1]) / 2;
  const tagged = [...marks.keys()].filter(
    (at) => marks[at].label || (marks[at].doubt ?? marks[at].truth) !== undefined,
  );
  /** @type {number[][]} */
  const [lefts, rights] = [[], []];
  for (const at of tagged.sort((a, b) => wanted(a) - wanted(b))) {
    const lean = (boxes[at][0] + boxes[at][2]) / width - 1;
    const crowd = (/** @type {number[]} */ side) =>
      side.slice(-3).filter((it) => wanted(at) - wanted(it) < TAG_HEIGHT).length;
    (lean < -0.25 || (lean < 0.25 && crowd(lefts) < crowd(rights)) ? lefts : rights).push(at);
  }
  return [lefts, rights].flatMap((side) =>
    spread(side.map(wanted), TAG_HEIGHT, height).map((y, place) => ({ at: side[place], isLeft: side === lefts, y })),
  );
}
