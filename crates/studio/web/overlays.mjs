// Arrows over the page: its links, and the order in which its blocks are read.

import { svg } from "./dom.mjs";
import { shownLinks } from "./labelling.mjs";
import { isSamePair, linkAt, selectLink } from "./linking.mjs";
import { act, session } from "./session.mjs";

/** In pixels. */
const ARROW_HEAD = 7;
const PLACE_RADIUS = 9;
/** An arrow between blocks that touch reaches so far into each, to be seen. */
const ARROW_INSET = 5;

/** @typedef {{ x: number, y: number }} Spot */

/** @param {Canvas} canvas */
export function arrowLayer(canvas) {
  const { page, task, showsOrder } = session;
  const boxes = page.blocks.map((block) => canvas.scaled(block.box));
  const links = task === "link" ? shownLinks(page).map((link) => linkArrow(link, boxes)) : [];
  // Printed rules are not read.
  const read = page.order.filter((at) => page.blocks[at].text || !page.blocks[at].kind.endsWith("_line"));
  const order = showsOrder ? readingPath(read.map((at) => boxes[at])) : [];
  return svg("svg", { class: "arrows", width: canvas.width, height: canvas.height }, order, links);
}

/** @param {Link} link @param {Box[]} boxes */
function linkArrow(link, boxes) {
  const [from, to] = [boxes[link.from], boxes[link.to]];
  const start = nearestWithin(from, middleOf(to));
  const end = nearestWithin(to, start);
  const flags = [!session.page.isDone.link && "suggested", isSamePair(link, session.selectedLink) && "selected"];
  const classes = ["link", ...flags.filter(Boolean)].join(" ");
  const target = svg("line", { class: "target", x1: start.x, y1: start.y, x2: end.x, y2: end.y });
  const element = svg("g", { class: classes }, target, arrow(start, end));
  element.addEventListener("pointerdown", (event) => {
    event.stopPropagation();
    // On a dense form arrows cross most blocks, which must still be within reach.
    const block = document.elementsFromPoint(event.x, event.y).find((it) => it.matches(".block"));
    act(() => (block ? linkAt(Number(block.getAttribute("data-block"))) : selectLink(link)));
  });
  return element;
}

/** A path through the blocks, with each one's place. @param {Box[]} boxes in reading order */
function readingPath(boxes) {
  const spots = boxes.map(middleOf);
  const steps = spots.slice(1).map((spot, at) => arrow(spots[at], spot, PLACE_RADIUS));
  const places = spots.map(({ x, y }, at) =>
    svg("g", { class: "place" }, svg("circle", { cx: x, cy: y, r: PLACE_RADIUS }), svg("text", { x, y }, `${at + 1}`)),
  );
  return [svg("g", { class: "order" }, steps.flat(), places)];
}

/** @param {Spot} from @param {Spot} to @param {number} short how far before its end it stops */
function arrow(from, to, short = 0) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [along, down] = [(to.x - from.x) / length, (to.y - from.y) / length];
  /** @type {(back: number, aside: number) => string} */
  const point = (back, aside) =>
    `${to.x - along * (short + back) - down * aside},${to.y - down * (short + back) + along * aside}`;
  const head = [point(0, 0), point(ARROW_HEAD, ARROW_HEAD / 2), point(ARROW_HEAD, -ARROW_HEAD / 2)];
  return [
    svg("polyline", { points: `${from.x},${from.y} ${point(ARROW_HEAD / 2, 0)}` }),
    svg("polygon", { points: head.join(" ") }),
  ];
}

/** @param {Box} box @returns {Spot} */
function middleOf([x0, y0, x1, y1]) {
  return { x: (x0 + x1) / 2, y: (y0 + y1) / 2 };
}

/** The spot a little inside a box that is nearest to another. @param {Box} box @param {Spot} spot @returns {Spot} */
function nearestWithin([x0, y0, x1, y1], { x, y }) {
  /** @type {(value: number, low: number, high: number) => number} */
  const clamped = (value, low, high) => {
    const inset = Math.min(ARROW_INSET, (high - low) / 2);
    return Math.min(Math.max(value, low + inset), high - inset);
  };
  return { x: clamped(x, x0, x1), y: clamped(y, y0, y1) };
}
