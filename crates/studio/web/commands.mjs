// What each button and key does.

import { KEYS } from "./chips.mjs";
import { openCollection } from "./collection.mjs";
import { byId } from "./dom.mjs";
import { Editor } from "./editor.mjs";
import { openExport } from "./exporting.mjs";
import { accept, giveClass, giveLabel, move, retrace } from "./judging.mjs";
import { UNJUDGED } from "./labelling.mjs";
import { linkAt, unlink } from "./linking.mjs";
import { askName, submitName } from "./names.mjs";
import { act, enqueue, parts, refresh, select, session } from "./session.mjs";
import { mergeSelected, recastSelected, removeSelected, restoreBlocks, toggleShaping, toggleTool } from "./shaping.mjs";
import { sheet } from "./stage.mjs";
import { canGoBack, endWalk, goOn, takeUp } from "./travel.mjs";

/** @typedef {Record<string, ((event: KeyboardEvent) => unknown) | undefined>} KeyMap */

export const editor = new Editor(() => (sheet.host.focus(), enqueue(refresh)));

/** @type {Record<string, () => void>} By the id of their button. */
const commands = {
  accept: () => act(accept.bind(null, performance.now())),
  skip: () => act(goOn),
  back: () => act(() => canGoBack() && history.back()),
  "walk-end": () => act(endWalk),
  undo: () => act(() => retrace("undo")),
  redo: () => act(() => retrace("redo")),
  zoom: () => act(() => sheet.toggleZoom()),
  order: () => act(() => ((session.showsOrder = !session.showsOrder), session.draw())),
  shape: () => act(toggleShaping),
  merge: () => act(mergeSelected),
  remove: () => act(removeSelected),
  restore: () => act(restoreBlocks),
  "tool-across": () => act(() => toggleTool("across")),
  "tool-down": () => act(() => toggleTool("down")),
  "tool-draw": () => act(() => toggleTool("draw")),
  write: () => act(() => editor.open()),
  export: () => act(openExport),
  progress: () => act(openCollection),
  help: () => byId("help-dialog", "dialog").showModal(),
};

/** @type {KeyMap} With Ctrl, or Cmd. */
const chords = {
  z: (event) => (event.shiftKey ? commands.redo : commands.undo)(),
  y: commands.redo,
  e: commands.export,
  k: commands.progress,
  b: commands.shape,
  a: () => act(() => isLabelling() && select([...parts().keys()])),
};

/** @type {KeyMap} In every task. */
const commonKeys = {
  Enter: (event) => event.repeat || commands.accept(),
  Escape: () => act(letGo),
  "/": () => askName("label"),
  ".": () => askName("class"),
  ",": () => act(takeUpNext),
  "]": commands.skip,
  "[": commands.back,
  "+": commands.zoom,
  "#": commands.order,
  "=": commands.write,
  "?": commands.help,
};

/** @type {Record<string, 1 | -1>} */
const ARROW_STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** @type {KeyMap} */
const shapingKeys = {
  m: commands.merge,
  s: commands["tool-across"],
  v: commands["tool-down"],
  d: commands["tool-draw"],
  Delete: commands.remove,
};

/** @type {KeyMap} */
const linkingKeys = {
  l: () => act(() => linkAt(session.selected.at(-1))),
  Delete: () => act(() => unlink(session.selectedLink)),
  Backspace: () => act(() => unlink(session.selectedLink)),
};

function isLabelling() {
  return session.task === "label" || session.task === "line_label";
}

/** Puts down the tool or the link in hand, else the selection, and last stops correcting blocks. */
function letGo() {
  if (session.tool) return toggleTool(undefined);
  if (session.isShaping && session.selected.length === 0) return toggleShaping();
  session.linkStart = undefined;
  select([]);
}

function takeUpNext() {
  const tasks = [...byId("tasks").querySelectorAll("button")].filter((tab) => !tab.disabled).map((tab) => tab.value);
  return takeUp(/** @type {Task} */ (tasks[(tasks.indexOf(session.task) + 1) % tasks.length]));
}

/** @param {string} key a letter in lower case @returns {KeyMap[string]} */
function actionOf(key) {
  const { task, isShaping } = session;
  if (key in commonKeys) return commonKeys[key];
  if (key in ARROW_STEPS && task !== "class") {
    return ({ shiftKey }) => act(() => move(ARROW_STEPS[key], { isExtended: shiftKey && isLabelling() }));
  }
  if (task === "link") return linkingKeys[key];
  if (key === " " && isLabelling()) return ({ shiftKey }) => act(() => move(shiftKey ? -1 : 1, { isInDoubt: true }));
  // While blocks are corrected, the letters are the tools'.
  if (isShaping && !/^\d$/.test(key)) return shapingKeys[key];
  return namingAction(key);
}

/** @param {string} key @returns {KeyMap[string]} */
function namingAction(key) {
  const fixed = new Map(Object.entries({ 0: "", Delete: "", Backspace: UNJUDGED })).get(key);
  if (fixed === undefined && !(key.length === 1 && KEYS.includes(key))) return undefined;
  const give = () => {
    const name = fixed ?? (session.state.tasks[session.task].keys[KEYS.indexOf(key)] || undefined);
    return name !== undefined && (session.task === "class" ? giveClass(name) : giveLabel(name));
  };
  // A key that is held would label one block after another unseen.
  return (event) => event.repeat || act(give);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
  if (target.closest("button, summary") && ["Enter", " "].includes(event.key)) return;
  // AltGr, which some keyboards need for brackets, arrives as Ctrl with Alt.
  const isChord = (event.ctrlKey && !event.altKey) || event.metaKey;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isBrowsers = event.altKey && (KEYS.includes(key) || key.length > 1);
  const action = isChord ? chords[key] : actionOf(key);
  if (!action || isBrowsers) return;
  event.preventDefault();
  action(event);
}

export function listen() {
  addEventListener("keydown", onKey);
  for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
  // The system's double click may be slower than a glance.
  const isRepeat = (/** @type {MouseEvent} */ click) => click.detail > 1 && click.stopImmediatePropagation();
  for (const id of ["accept", "labels", "links"]) byId(id).addEventListener("click", isRepeat, { capture: true });
  for (const tab of byId("tasks").querySelectorAll("button")) {
    tab.addEventListener("click", () => act(() => takeUp(/** @type {Task} */ (tab.value))));
  }
  const kind = byId("kind", "select");
  kind.addEventListener("change", () => act(recastSelected.bind(null, kind.value)));
  for (const field of /** @type {const} */ (["label", "class"])) {
    const input = byId(`${field}-name`, "input");
    input.addEventListener("keydown", (event) => event.key === "Escape" && sheet.host.focus());
    input.form?.addEventListener("submit", (event) => (event.preventDefault(), submitName(field)));
  }
  for (const close of document.querySelectorAll("dialog .close")) {
    close.addEventListener("click", () => close.closest("dialog")?.close());
  }
}
