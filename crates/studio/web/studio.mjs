// The labelling page: what is open, and what each key and button does.

import { KEYS } from "./chips.mjs";
import { call, messageOf } from "./client.mjs";
import { button, byId, counted, fill, h } from "./dom.mjs";
import { Editor } from "./editor.mjs";
import { UNJUDGED, acceptance, assignment, markOf, reversal, subjectOf } from "./labelling.mjs";
import { readingOrder } from "./layout.mjs";
import { drawClasses, drawLabels, drawProgress, drawRules, openExport, runExport } from "./panels.mjs";
import { blockHeading, boundBlocks, explanation } from "./reasons.mjs";
import { Sheet } from "./sheet.mjs";

/** @type {State} */
let state;
/** @type {OpenPage} */
let page;
/** @type {number[]} The last is the one that the arrows move from. */
let selected = [];
/** @type {string[]} They only grow, so that no key changes its meaning. */
let labels = [];
/** @type {{ name: string, changes: Change[] }[]} */
const undoable = [];
/** @type {string[]} */
const visited = [];
let queue = Promise.resolve();
let queued = 0;

const sheet = new Sheet(byId("sheet"), (blocks, isAdded) => {
  const others = isAdded ? selected.filter((at) => !blocks.includes(at)) : [];
  select(isAdded && blocks.length === 1 && others.length < selected.length ? others : [...others, ...blocks]);
});
const editor = new Editor(() => (sheet.host.focus(), enqueue(refresh)));

/**
 * Actions run one after another, so that quick typing means what slow typing does.
 * @param {() => unknown} action
 */
function enqueue(action) {
  document.body.ariaBusy = String(++queued > 0);
  queue = queue
    .then(async () => void (await action()))
    .catch((error) => tell(messageOf(error)))
    .finally(() => (document.body.ariaBusy = String(--queued > 0)));
  return queue;
}

function tell(message = "") {
  fill(byId("notice"), message);
}

function draw() {
  const names = [...state.labels.map(([name]) => name), ...page.blocks.map((block) => markOf(block).label)];
  labels = [...new Set([...labels, ...names])].filter(Boolean);
  const marks = page.blocks.map(markOf);
  sheet.show(page, marks, labels);
  drawLabels(state, labels, (label) => act(() => assign(label)));
  drawClasses(state, page, (name) => act(() => change(assignment(page, [null], name))));
  drawProgress(state);
  const [open, doubts] = [marks.filter((it) => it.isSuggested), marks.filter((it) => it.doubt !== undefined)];
  const status = page.rules.length
    ? `${open.filter((it) => it.label).length} suggested`
    : counted(open.length, "open block");
  fill(byId("page-name"), page.name);
  fill(byId("page-status"), open.length ? status : "✓ done", doubts.length > 0 && ` · ${doubts.length} in doubt`);
  fill(byId("accept-name"), acceptance(page, page).length ? "Accept" : "Next page");
  byId("undo", "button").disabled = undoable.length === 0;
  byId("back", "button").disabled = visited.length === 0;
  byId("first-steps").hidden = page.rules.length > 0 || state.done.length > 0;
  document.title = `${state.folder} · indubi studio`;
  drawSelection();
}

/** @param {number} [rule] one whose blocks are to be pointed out */
function drawSelection(rule) {
  const at = selected.at(-1);
  const { why } = subjectOf(page, at ?? null);
  const isCovered = (/** @type {number} */ block) => page.blocks[block].why?.fired.some((it) => it.rule === rule);
  sheet.select(selected, boundBlocks(why, at), [...page.blocks.keys()].filter(isCovered));
  const heading = at === undefined ? h("h2", "", "Page") : blockHeading(page.blocks[at]);
  const reasons = why && explanation(why, at === undefined ? "class" : "label", page.rules, labels);
  const hint = at === undefined && h("p", "muted", "Select a block to label it, and to see why it got its suggestion.");
  fill(
    byId("why"),
    heading,
    selected.length > 1 && h("p", "muted", `and ${selected.length - 1} more`),
    reasons ?? hint,
  );
}

/** @param {number[]} blocks */
function select(blocks) {
  selected = blocks;
  drawSelection();
  sheet.reveal();
}

/** @param {string} name */
async function open(name) {
  const [old, fresh] = [page, await call("page", { page: name })];
  if (old?.name === name) {
    if (JSON.stringify({ ...old, picture: undefined }) === JSON.stringify(fresh)) return drawProgress(state);
    page = { ...fresh, picture: old.picture };
  } else {
    page = fresh;
    selected = page.rules.length ? [] : order().slice(0, 1);
    history.replaceState(null, "", `#${encodeURIComponent(name)}`);
    call("picture", { page: name }).then(
      (picture) => picture && page.name === name && ((page.picture = picture), draw()),
      (error) => tell(messageOf(error)),
    );
  }
  draw();
  if (old?.model === page.model) return;
  drawRules(page.rules, labels, {
    pin: (rule) => enqueue(() => editor.pin(rule.text)),
    edit: (rule) => enqueue(() => editor.open(rule.pinned ? "" : rule.text)),
    point: drawSelection,
  });
}

/** Fetches what learning or another tab has changed. */
async function refresh() {
  const old = JSON.stringify(state);
  state = await call("state", {});
  if (state.model !== page.model || JSON.stringify(state) !== old) await open(page.name);
}

/** @param {Change[]} changes */
async function change(changes, isUndoable = true) {
  if (changes.length === 0) return true;
  const answer = await call("change", { page: page.name, changes }).catch((error) => {
    throw new Error(`That change was not saved. ${messageOf(error)}`);
  });
  state = answer.state;
  if (isUndoable) undoable.push({ name: page.name, changes });
  if (answer.overtaken === 0) {
    changes.forEach(({ block, to }) => (subjectOf(page, block).label = to));
  } else {
    tell("This page was changed elsewhere, and those labels were kept. Check it again.");
    await open(page.name);
  }
  draw();
  return answer.overtaken === 0;
}

function order() {
  return readingOrder(page.blocks.map((block) => block.box));
}

/** @param {number} step @param {boolean} isExtended @param {(block: Block) => boolean} [isWanted] */
function move(step, isExtended, isWanted = () => true) {
  const all = step > 0 ? order() : order().reverse();
  const after = all.indexOf(selected.at(-1) ?? -1) + 1;
  const next = [...all.slice(after), ...all.slice(0, after)].find((at) => isWanted(page.blocks[at]));
  if (next !== undefined) select(isExtended ? [...selected.filter((at) => at !== next), next] : [next]);
}

/** @param {string} label */
async function assign(label) {
  if (selected.length === 0) return tell("Select a block first: click one, or press ↓.");
  const given = selected;
  if ((await change(assignment(page, given, label))) && given === selected && label !== UNJUDGED) move(1, false);
}

/** @param {string | null} name */
async function goTo(name) {
  if (name === null) return tell("Every page is done. Export the model and the labelled files.");
  if (name !== page.name) visited.push(page.name);
  await open(name);
}

/** @param {OpenPage} seen */
async function accept(seen) {
  // A second press must not accept a page that nobody has seen.
  if (seen.name === page.name && (await change(acceptance(page, seen))))
    await goTo(await call("next", { skip: page.name }));
}

async function undo() {
  const last = undoable.at(-1);
  if (!last) return;
  await open(last.name);
  await change(reversal(last.changes), false);
  undoable.pop();
  const { block } = last.changes[0];
  selected = last.changes.length === 1 && block !== null ? [block] : [];
  draw();
}

/** @param {() => unknown} action */
function act(action) {
  sheet.host.focus();
  enqueue(() => (tell(), action()));
}

function listDone() {
  const dialog = byId("done-dialog", "dialog");
  const row = (/** @type {string} */ name) => button("row", () => (dialog.close(), act(() => goTo(name))), name);
  fill(byId("done-pages"), state.done.length ? state.done.map(row) : h("p", "muted", "None yet."));
  dialog.showModal();
}

/** @type {Record<string, () => void>} By the id of their button. */
const commands = {
  accept: () => act(accept.bind(null, page)),
  undo: () => act(undo),
  skip: () => act(async () => goTo(await call("next", { skip: page.name }))),
  back: () => act(() => open(visited.pop() ?? page.name)),
  zoom: () => act(() => sheet.toggleZoom()),
  write: () => act(() => editor.open()),
  export: () => act(openExport),
  "export-start": runExport,
  progress: listDone,
  help: () => byId("help-dialog", "dialog").showModal(),
};

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const keys = {
  ArrowDown: (event) => act(() => move(1, event.shiftKey)),
  ArrowRight: (event) => act(() => move(1, event.shiftKey)),
  ArrowUp: (event) => act(() => move(-1, event.shiftKey)),
  ArrowLeft: (event) => act(() => move(-1, event.shiftKey)),
  " ": (event) => act(() => move(event.shiftKey ? -1 : 1, false, (block) => markOf(block).doubt !== undefined)),
  Escape: () => act(() => select([])),
  Enter: (event) => event.repeat || commands.accept(),
  0: () => act(() => assign("")),
  Delete: () => act(() => assign("")),
  Backspace: () => act(() => assign(UNJUDGED)),
  "/": () => byId("label-name", "input").focus(),
  ".": () => byId("class-name", "input").focus(),
  "]": commands.skip,
  "[": commands.back,
  "+": commands.zoom,
  "=": commands.write,
  "?": commands.help,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("input, textarea, dialog")) return;
  if (target.closest("button, summary") && ["Enter", " "].includes(event.key)) return;
  // AltGr, which some keyboards need for brackets, arrives as Ctrl with Alt.
  const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
  const at = event.key.length === 1 ? KEYS.indexOf(event.key.toLowerCase()) : -1;
  const plain = at < 0 ? keys[event.key] : () => act(() => labels[at] && assign(labels[at]));
  const action = isCommand ? { z: commands.undo, e: commands.export }[event.key] : plain;
  if (!action || (event.altKey && (at >= 0 || event.key.length > 1))) return;
  event.preventDefault();
  action(event);
}

/** @param {string} id @param {(name: string) => unknown} use */
function onName(id, use) {
  const input = byId(id, "input");
  input.addEventListener("keydown", (event) => event.key === "Escape" && sheet.host.focus());
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = input.value.trim();
    input.value = "";
    act(() => (name === UNJUDGED ? tell("A lone ? means “not judged”. Choose another name.") : name && use(name)));
  });
}

async function start() {
  state = await call("state", {});
  const first = async () => open((await call("next", {})) ?? state.done[0]);
  await (location.hash ? open(decodeURIComponent(location.hash.slice(1))).catch(first) : first());
  for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
  addEventListener("keydown", onKey);
  onName("class-name", (name) => change(assignment(page, [null], name)));
  onName("label-name", (name) => {
    labels = [...new Set([...labels, name])];
    return selected.length ? assign(name) : draw();
  });
  sheet.host.focus();
  let ticks = 0;
  setInterval(() => queued === 0 && (state.learning || ++ticks % 20 === 0) && enqueue(refresh), 100);
}

enqueue(start);
