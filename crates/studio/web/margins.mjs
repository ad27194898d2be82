// Which blocks get a tag in the page's margins, and where. No tag ever lies on another.

/** From the middle of one tag to that of the next. */
export const TAG_PITCH = 21;
/** A tag that is farther above or below its block can no longer be traced to it. */
const MOST_DRIFT = 4 * TAG_PITCH;
/** A block whose middle is nearer than this share of the width to the page's middle has no margin of its own. */
const MIDDLE_BAND = 0.125;
/** Where less than this share of the tags fit, repeating a label only hides the mistakes and doubts. */
const LEAST_TAGGED_SHARE = 0.8;
/** How often a label is then shown, beside those. */
const TAGS_OF_A_LABEL = 2;

/**
 * Places from 0 to `room` that are `gap` apart, and near the wanted ones. There must be room for all.
 * @param {number[]} wanted in ascending order
 * @param {number} gap
 * @param {number} room
 */
export function spread(wanted, gap, room) {
  /** @type {{ start: number, count: number }[]} */
  const runs = [];
  for (const place of wanted) {
    let run = { start: place, count: 1 };
    for (let last = runs.at(-1); last && last.start + last.count * gap > run.start; last = runs.at(-1)) {
      const count = last.count + run.count;
      run = { start: (last.start * last.count + (run.start - last.count * gap) * run.count) / count, count };
      runs.pop();
    }
    runs.push(run);
  }
  const places = runs.flatMap((run) => Array.from({ length: run.count }, (_, at) => run.start + at * gap));
  return places.map((place, at) => Math.min(Math.max(place, at * gap), room - (places.length - 1 - at) * gap));
}

/** @param {Mark} mark */
export function isNotable(mark) {
  return (mark.truth ?? mark.doubt) !== undefined;
}

/** @param {Mark} mark */
export function wantsTag(mark) {
  return mark.label !== "" || isNotable(mark);
}

/**
 * The blocks that want a tag: mistakes, doubts from the greatest, one block of each label, and then the rest by size.
 * @param {Box[]} boxes
 * @param {Mark[]} marks
 */
function byUrgency(boxes, marks) {
  const area = (/** @type {number} */ at) => (boxes[at][2] - boxes[at][0]) * (boxes[at][3] - boxes[at][1]);
  const bySize = [...marks.keys()].filter((at) => wantsTag(marks[at])).sort((a, b) => area(b) - area(a));
  const mistakes = bySize.filter((at) => marks[at].truth !== undefined);
  const doubts = bySize.filter((at) => marks[at].doubt !== undefined);
  doubts.sort((a, b) => Number(marks[a].doubt) - Number(marks[b].doubt));
  const largestOfLabel = new Map(bySize.toReversed().map((at) => [marks[at].label, at]));
  return [...new Set([...mistakes, ...doubts, ...largestOfLabel.values(), ...bySize])];
}

/**
 * Where a block's tag would stand if it were the only one.
 * @param {number} block
 * @param {Box} box
 * @param {number} width the page's
 * @returns {TagPlace}
 */
export function ownPlace(block, [x0, y0, x1, y1], width) {
  return { block, isLeft: (x0 + x1) / 2 < (0.5 - MIDDLE_BAND) * width, y: y0 + Math.min(TAG_PITCH, y1 - y0) / 2 };
}

/**
 * The tags of one margin, moved apart; or nothing if they do not all fit near their blocks.
 * @param {TagPlace[]} wanted
 * @param {number} height
 */
function settled(wanted, height) {
  if ((wanted.length - 1) * TAG_PITCH > height) return undefined;
  const sorted = wanted.toSorted((a, b) => a.y - b.y);
  const levels = sorted.map((place) => place.y);
  const moved = spread(levels, TAG_PITCH, height);
  if (moved.some((y, at) => Math.abs(y - levels[at]) > MOST_DRIFT)) return undefined;
  return sorted.map((place, at) => ({ ...place, y: moved[at] }));
}

/**
 * The tags that there is room for. Each tries the nearer margin first, or from the middle the emptier one.
 * @param {number[]} blocks in the order in which they may choose
 * @param {Box[]} boxes
 * @param {Size} size the page's
 */
function admit(blocks, boxes, [width, height]) {
  /** @type {TagPlace[]} */
  const admitted = [];
  const margin = (/** @type {boolean} */ isLeft) => admitted.filter((place) => place.isLeft === isLeft);
  for (const block of blocks) {
    const own = ownPlace(block, boxes[block], width);
    const crowd = (/** @type {boolean} */ isLeft) =>
      margin(isLeft).filter((place) => Math.abs(place.y - own.y) < TAG_PITCH).length;
    const isCentral = Math.abs((boxes[block][0] + boxes[block][2]) / 2 - width / 2) < MIDDLE_BAND * width;
    const leansLeft = isCentral ? crowd(true) < crowd(false) : own.isLeft;
    const tries = [leansLeft, !leansLeft].map((isLeft) => ({ ...own, isLeft }));
    const place = tries.find((it) => settled([...margin(it.isLeft), it], height));
    if (place) admitted.push(place);
  }
  return [true, false].flatMap((isLeft) => settled(margin(isLeft), height) ?? []);
}

/**
 * @param {Box[]} boxes
 * @param {Mark[]} marks
 * @param {number} width
 * @param {number} height
 */
export function tagPlaces(boxes, marks, width, height) {
  const wanted = byUrgency(boxes, marks);
  const places = admit(wanted, boxes, [width, height]);
  if (places.length >= LEAST_TAGGED_SHARE * wanted.length) return places;
  const [notable, plain] = [wanted.filter((at) => isNotable(marks[at])), wanted.filter((at) => !isNotable(marks[at]))];
  const labels = [...new Set(plain.map((at) => marks[at].label))];
  const few = new Set(
    labels.flatMap((label) => plain.filter((at) => marks[at].label === label).slice(0, TAGS_OF_A_LABEL)),
  );
  return admit([...notable, ...plain.filter((at) => few.has(at))], boxes, [width, height]);
}

/**
 * The same with one more tag. Those in its way yield, and no other moves.
 * @param {TagPlace[]} places
 * @param {TagPlace} added
 */
export function withTag(places, added) {
  if (places.some((place) => place.block === added.block)) return places;
  const isClear = (/** @type {TagPlace} */ place) =>
    place.isLeft !== added.isLeft || Math.abs(place.y - added.y) >= TAG_PITCH;
  return [...places.filter(isClear), added];
}
