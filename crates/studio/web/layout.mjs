// The geometry of drawing a page.

/**
 * The positions of the boxes from top to bottom, and along each row.
 * @param {Box[]} boxes
 */
export function readingOrder(boxes, isFromRight = false) {
  /** @type {number[][]} */
  const rows = [];
  const middle = (/** @type {Box} */ box) => (box[1] + box[3]) / 2;
  for (const at of [...boxes.keys()].sort((a, b) => boxes[a][1] - boxes[b][1])) {
    const row = rows.at(-1);
    if (row && boxes[at][1] < Math.min(middle(boxes[row[0]]), middle(boxes[row[row.length - 1]]))) row.push(at);
    else rows.push([at]);
  }
  const start = (/** @type {number} */ at) => (isFromRight ? -boxes[at][2] : boxes[at][0]);
  return rows.flatMap((row) => row.sort((a, b) => start(a) - start(b)));
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

/** @param {Box} a @param {Box} b @returns {Box} */
function union(a, b) {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/**
 * The page, and any block that sticks out of it.
 * @param {Page} page
 */
export function bounds(page) {
  return page.blocks.map((block) => block.box).reduce(union, [0, 0, ...(page.picture?.size ?? page.size)]);
}

/**
 * The part to draw: without its blank margins if it is zoomed, or if many blocks huddle in a corner of it.
 * @param {Page} page
 * @param {boolean} isZoomed
 * @returns {Box}
 */
export function framing(page, isZoomed) {
  const whole = bounds(page);
  const content = page.blocks.map((block) => block.box).reduce(union, page.blocks[0]?.box ?? whole);
  const area = (/** @type {Box} */ [x0, y0, x1, y1]) => (x1 - x0) * (y1 - y0);
  if (!isZoomed && (page.blocks.length < 25 || area(content) > 0.4 * area(whole))) return whole;
  const [margin, [x0, y0, x1, y1]] = [0.03 * (whole[2] - whole[0]), content];
  const [left, top] = [Math.max(whole[0], x0 - margin), Math.max(whole[1], y0 - margin)];
  return [left, top, Math.min(whole[2], x1 + margin), Math.min(whole[3], y1 + margin)];
}
