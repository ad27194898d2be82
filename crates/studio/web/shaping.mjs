// Correcting a page's blocks: merging, splitting, drawing, resizing and removing them.

import { byId, h, set } from "./dom.mjs";
import { bounds } from "./layout.mjs";
import { act, positionsOf, reloadPage, save, select, selection, session, tell } from "./session.mjs";
import { place } from "./sheet.mjs";
import { takeUp } from "./travel.mjs";

/** A box with a shorter side, in pixels, comes of a slip and not of a drag. */
const LEAST_DRAWN = 4;
/** Each handle of a selected block, by the edges that it moves: left, top, right and bottom are 0 to 3. */
const HANDLES = { nw: [0, 1], n: [1], ne: [2, 1], e: [2], se: [2, 3], s: [3], sw: [0, 3], w: [0] };

const TOOL_HINTS = {
  across: "Click a block where its upper part is to end.",
  down: "Click a block where its left part is to end.",
  draw: "Drag a box. It takes the lines of text that lie in it.",
  none: "Select a block to drag its edges, or several to merge them.",
};

export async function toggleShaping() {
  if (session.task !== "label") await takeUp("label");
  Object.assign(session, { isShaping: !session.isShaping, tool: undefined });
  session.draw();
}

/** Takes a tool, or puts it down again. @param {Tool | undefined} tool */
export function toggleTool(tool) {
  session.tool = session.tool === tool ? undefined : tool;
  session.drawSelection();
}

export function mergeSelected() {
  const ids = selectedIds();
  return ids.length > 1 ? reshape({ merge: { ids } }) : tell("Select two blocks or more: drag across them.");
}

export function removeSelected() {
  return session.selected.length > 0 && reshape({ remove: { ids: selectedIds() } });
}

/** @param {string} kind */
export function recastSelected(kind) {
  return session.selected.length > 0 && reshape({ recast: { ids: selectedIds(), kind } });
}

export async function restoreBlocks() {
  await save("restore", { page: session.page.name });
  await reloadPage();
}

function selectedIds() {
  return selection().map((block) => block.id);
}

/** @param {Edit} edit */
async function reshape(edit) {
  const { ids } = await save("reshape", { page: session.page.name, edit });
  session.tool = undefined;
  await reloadPage();
  select(positionsOf(ids));
}

export function drawToolbar() {
  const { isShaping, tool, selected, page } = session;
  set(byId("shape"), { "aria-pressed": isShaping });
  byId("tools").hidden = !isShaping;
  for (const name of ["across", "down", "draw"]) set(byId(`tool-${name}`), { "aria-pressed": tool === name });
  byId("merge", "button").disabled = selected.length < 2;
  byId("remove", "button").disabled = byId("kind", "select").disabled = selected.length === 0;
  byId("kind", "select").value = selection().at(-1)?.kind ?? "text";
  byId("restore", "button").disabled = !page.isReshaped;
  byId("tool-hint").textContent = TOOL_HINTS[tool ?? "none"];
}

/** What takes the pointer from the sheet while blocks are corrected. @param {Canvas} canvas */
export function shapingLayer(canvas) {
  const { isShaping, tool, selected } = session;
  if (isShaping && tool) return [tool === "draw" ? drawingPad(canvas) : knife(canvas, tool)];
  return isShaping && selected.length === 1 ? [handles(canvas, selection()[0])] : [];
}

/**
 * From a pointer's place in the window to the page's unit, no finer than the screen shows it and within the page.
 * @param {Canvas} canvas
 * @returns {(pointer: PointerEvent) => Size}
 */
function ruler({ scale, scaled }) {
  const paper = byId("sheet").querySelector(".paper")?.getBoundingClientRect() ?? { left: 0, top: 0 };
  const [[originX, originY], [left, top, right, bottom]] = [scaled([0, 0, 0, 0]), bounds(session.page)];
  const decimals = Math.max(0, Math.ceil(Math.log10(scale)));
  /** @type {(pixels: number, low: number, high: number) => number} */
  const measured = (pixels, low, high) => Math.min(Math.max(Number((pixels / scale).toFixed(decimals)), low), high);
  return ({ x, y }) => [
    measured(x - paper.left - originX, left, right),
    measured(y - paper.top - originY, top, bottom),
  ];
}

/**
 * Shows a box while it is dragged, and saves it when it is let go.
 * @param {PointerEvent} start
 * @param {Canvas} canvas
 * @param {(pointer: Size) => Box} boxAt its corners, in any order
 * @param {(edges: Box) => Edit} edit
 */
function dragBox(start, canvas, boxAt, edit) {
  if (start.button !== 0) return;
  start.stopPropagation();
  const [measure, preview, done, { name }] = [ruler(canvas), h("div", "preview"), new AbortController(), session.page];
  /** @type {(pointer: PointerEvent) => Box} */
  const edgesAt = (pointer) => {
    const [x0, y0, x1, y1] = boxAt(measure(pointer));
    return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  };
  const show = (/** @type {PointerEvent} */ pointer) =>
    byId("sheet")
      .querySelector(".paper")
      ?.append(place(preview, canvas.scaled(edgesAt(pointer))));
  const finish = () => (done.abort(), preview.remove());
  const release = (/** @type {PointerEvent} */ end) => {
    finish();
    const [x0, y0, x1, y1] = canvas.scaled(edgesAt(end));
    const isMeant = Math.min(Math.hypot(end.x - start.x, end.y - start.y), Math.max(x1 - x0, y1 - y0)) >= LEAST_DRAWN;
    const edges = edgesAt(end);
    if (isMeant) act(() => session.page.name === name && reshape(edit(edges)));
  };
  addEventListener("pointermove", show, done);
  addEventListener("pointerup", release, done);
  addEventListener("pointercancel", finish, done);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(), done);
}

/** @param {Canvas} canvas */
function drawingPad(canvas) {
  const pad = h("div", "pad");
  pad.addEventListener("pointerdown", (start) => {
    const corner = ruler(canvas)(start);
    dragBox(
      start,
      canvas,
      (pointer) => [...corner, ...pointer],
      (edges) => ({ draw: { edges } }),
    );
  });
  return pad;
}

/** @param {Canvas} canvas @param {Block} block */
function handles(canvas, { id, box }) {
  const handle = (/** @type {[string, number[]]} */ [side, moved]) => {
    const element = h("div", `handle ${side}`);
    const boxAt = (/** @type {Size} */ pointer) =>
      /** @type {Box} */ (box.map((edge, at) => (moved.includes(at) ? pointer[at % 2] : edge)));
    element.addEventListener("pointerdown", (start) =>
      dragBox(start, canvas, boxAt, (edges) => ({ resize: { id, edges } })),
    );
    return element;
  };
  return place(h("div", "handles", Object.entries(HANDLES).map(handle)), canvas.scaled(box));
}

/** @param {Canvas} canvas @param {"across" | "down"} way */
function knife(canvas, way) {
  const guide = set(h("div", "guide"), { hidden: "" });
  const pad = h("div", "pad", guide);
  pad.addEventListener("pointermove", (pointer) => {
    const [x, y] = ruler(canvas)(pointer);
    const box = blockToCut(x, y)?.box;
    guide.hidden = !box;
    if (box) place(guide, canvas.scaled(way === "across" ? [box[0], y, box[2], y] : [x, box[1], x, box[3]]));
  });
  pad.addEventListener("pointerdown", (pointer) => {
    pointer.stopPropagation();
    const [x, y] = ruler(canvas)(pointer);
    const id = blockToCut(x, y)?.id;
    if (pointer.button !== 0 || id === undefined) return;
    // The second click of a double click finds the tool put down.
    act(() => session.tool === way && reshape({ split: { id, cut: way === "across" ? { across: y } : { down: x } } }));
  });
  return pad;
}

/** Of the blocks around a point, a selected one, or else the smallest. @param {number} x @param {number} y */
function blockToCut(x, y) {
  const isAround = (/** @type {Block} */ { box }) => box[0] < x && x < box[2] && box[1] < y && y < box[3];
  const area = (/** @type {Block} */ { box }) => (box[2] - box[0]) * (box[3] - box[1]);
  const around = session.page.blocks.filter(isAround).sort((a, b) => area(a) - area(b));
  return selection().find(isAround) ?? around.at(0);
}
