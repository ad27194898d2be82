// How a page's text is set: in which direction, and how large.

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/gu;
/** Scripts whose characters are square, and may stand in columns. */
const SQUARE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** A box that is so many times as long as it is broad shows which way its lines run. */
const SLENDER = 2.5;
/** Widths in units of the font size. */
const ADVANCE = { usual: 0.52, capital: 0.7, square: 1 };
const LINE_HEIGHT = 1.15;
/** The room that a wrapped line takes, with what its ragged end wastes. */
const WRAPPED_LINE_HEIGHT = 1.5;
/** Wrapping loses the text's own lines, so it must make the text this much larger. */
const WRAPPING_GAIN = 1.25;
const LARGEST_TEXT = 26;
/** A longer run of letters is taken for a script that has no spaces, as Thai has none. */
const LONGEST_WORD = 24;

/** @param {string} text @param {RegExp} pattern */
function occurrences(text, pattern) {
  return text.match(pattern)?.length ?? 0;
}

/** @param {string} text @param {RegExp} script */
function isMostlyIn(text, script) {
  return 2 * occurrences(text, script) > occurrences(text, /\p{L}/gu);
}

/**
 * Most letters decide, as the first may belong to a quoted name.
 * @param {string} text
 */
export function isRightToLeft(text) {
  return isMostlyIn(text, RIGHT_TO_LEFT);
}

/**
 * For each block, whether its text stands in columns. One whose shape does not tell follows the rest of the page.
 * @param {Pick<Block, "text" | "box">[]} blocks
 */
export function inColumns(blocks) {
  const shapes = blocks.map(({ text, box: [x0, y0, x1, y1] }) => {
    if (!isMostlyIn(text, SQUARE)) return "other";
    if (y1 - y0 > SLENDER * (x1 - x0)) return "tall";
    return x1 - x0 > SLENDER * (y1 - y0) ? "flat" : "unclear";
  });
  const count = (/** @type {string} */ shape) => shapes.filter((it) => it === shape).length;
  const isPageInColumns = count("tall") > count("flat");
  return shapes.map((shape) => shape === "tall" || (shape === "unclear" && isPageInColumns));
}

/**
 * The font size at which a text about fills a box.
 * @param {string} text
 * @param {number} along the box's extent along the lines
 * @param {number} across
 */
export function textSize(text, along, across) {
  const length = Math.max(1, text.length);
  const [capitals, squares] = [occurrences(text, /\p{Lu}/gu), occurrences(text, SQUARE)];
  const usual = length - capitals - squares;
  const advance = (usual * ADVANCE.usual + capitals * ADVANCE.capital + squares * ADVANCE.square) / length;
  const lines = text.split("\n");
  const longest = Math.max(1, ...lines.map((line) => line.length));
  const asBroken = Math.min(across / (LINE_HEIGHT * lines.length), along / (advance * longest));
  const filling = Math.sqrt((along * across) / (WRAPPED_LINE_HEIGHT * advance * length));
  // Square characters may break anywhere.
  const words = text.replace(SQUARE, " ").split(/\s/);
  const longestWord = Math.min(LONGEST_WORD, Math.max(1, ...words.map((word) => word.length)));
  const wrapped = Math.min(across / (2 * LINE_HEIGHT), filling, along / (advance * longestWord));
  return Math.min(LARGEST_TEXT, wrapped > WRAPPING_GAIN * asBroken ? wrapped : asBroken);
}
