// The lists of labels and classes: giving, naming, renaming, merging and deleting them.

import { KEYS, chip, classChip } from "./chips.mjs";
import { button, byId, counted, fill, h, set } from "./dom.mjs";
import { GLANCE_MS, giveClass, giveLabel } from "./judging.mjs";
import { UNJUDGED, markOf } from "./labelling.mjs";
import { act, refill, reloadPage, save, session, tell } from "./session.mjs";
import { takeUp } from "./travel.mjs";

/** What a name is called, and what it is given to. */
const NAME_WORDS = {
  label: { noun: "label", holder: "block" },
  line_label: { noun: "label", holder: "line" },
  class: { noun: "class", holder: "page" },
};

/** @typedef {keyof NAME_WORDS} NamingTask */

let lastLabelClick = -Infinity;

/** The task whose labels are on the page. */
export function labellingTask() {
  return session.task === "line_label" ? "line_label" : "label";
}

/** The labels on the page, by their keys. */
export function labelKeys() {
  return session.state.tasks[labellingTask()].keys;
}

export function drawNames() {
  const { task } = session;
  byId("label-section").hidden = task === "class" || task === "link";
  byId("class-section").hidden = task === "line_label" || task === "link";
  byId("link-section").hidden = task !== "link";
  byId("label-heading").textContent = task === "line_label" ? "Labels of lines" : "Labels";
  drawLabels();
  drawClasses();
}

function drawLabels() {
  const task = labellingTask();
  const { keys, names } = session.state.tasks[task];
  const entry = (/** @type {Counted} */ [name, count]) => {
    const row = button("row", () => clickLabel(name), chip(keys, name), h("span", "number", name && String(count)));
    return withMenu(set(row, { title: name }), task, name);
  };
  refill(byId("labels"), [task, keys, names], () => [[...names, NO_NAME].map(entry)]);
  offer("label-names", names);
}

/** The selection moves on after a label, so the second click of a double click must not count. @param {string} name */
function clickLabel(name) {
  const isSecond = performance.now() - lastLabelClick < GLANCE_MS;
  lastLabelClick = performance.now();
  act(() => isSecond || giveLabel(name));
}

/** @type {Counted} */
const NO_NAME = ["", 0];

function drawClasses() {
  const { page, task, state } = session;
  const { keys, names } = state.tasks.class;
  const mark = markOf(page);
  const chosen = mark.isSuggested && !page.why ? undefined : mark.label;
  const entry = (/** @type {Counted} */ [name, count]) => {
    const isChosen = name === chosen;
    const note = isChosen ? (mark.isSuggested ? "suggested" : "✓") : name && String(count);
    const key = task === "class" && h("kbd", "", name ? (KEYS[keys.indexOf(name)] ?? "·") : "0");
    const classes = `row${isChosen ? " chosen" : ""}${mark.isSuggested ? " suggested" : ""}`;
    const row = button(classes, () => act(() => giveClass(name)), key, classChip(name), h("span", "number", note));
    return withMenu(set(row, { title: name, "aria-pressed": isChosen }), "class", name);
  };
  const list = byId("classes");
  list.classList.toggle("short", task !== "class");
  refill(list, [task, keys, names, chosen, mark.isSuggested], () => [[...names, NO_NAME].map(entry)]);
  const row = list.querySelector(".chosen")?.parentElement;
  if (row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  offer("class-names", names);
}

/** @param {string} id @param {Counted[]} names */
function offer(id, names) {
  const options = names.map(([name]) => name);
  refill(byId(id), options, () => options.map((name) => new Option(name)));
}

/** @param {HTMLElement} row @param {NamingTask} task @param {string} name */
function withMenu(row, task, name) {
  const menu = button("quiet small menu", () => openRenaming(task, name), "⋯");
  set(menu, { title: "Rename, merge or delete", "aria-label": `Rename, merge or delete ${name}` });
  return h("div", "entry", row, name ? menu : h("span", "menu"));
}

/** Gives the name that was typed to the selection or the page. @param {"label" | "class"} field */
export function submitName(field) {
  const input = byId(`${field}-name`, "input");
  const typed = input.value.trim();
  if (!typed) return input.focus();
  input.value = "";
  act(async () => {
    if (typed === UNJUDGED) return tell("A lone ? means “not judged”. Choose another name.");
    const { name } = await save("name", { task: field === "class" ? field : labellingTask(), name: typed });
    if (field === "class") await giveClass(name);
    else if (session.selected.length > 0) await giveLabel(name);
    session.draw();
  });
}

/** Goes to the field for a name, and to the task that has it. @param {"label" | "class"} field */
export function askName(field) {
  const focus = () => byId(`${field}-name`, "input").focus();
  if (byId(`${field}-section`).hidden) act(() => takeUp(field).then(focus));
  else focus();
}

/** @param {NamingTask} task @param {string} from */
function openRenaming(task, from) {
  const [dialog, input] = [byId("rename-dialog", "dialog"), byId("new-name", "input")];
  const { noun, holder } = NAME_WORDS[task];
  const { names } = session.state.tasks[task];
  const others = names.filter(([name]) => name !== from);
  const holders = counted(names.find(([name]) => name === from)?.[1] ?? 0, holder);
  const rename = (/** @type {string | null} */ to) => {
    dialog.close();
    act(async () => {
      const { state } = await save("rename", { task, from, to });
      await reloadPage();
      tell(`Done: ${state.undo}. Ctrl+Z undoes it.`);
    });
  };
  input.oninput = () => {
    const to = input.value.trim();
    const isMerge = others.some(([name]) => name.toLowerCase() === to.toLowerCase());
    byId("rename", "button").textContent = isMerge ? "Merge" : "Rename";
    byId("rename", "button").disabled = [from, "", UNJUDGED].includes(to);
  };
  byId("rename-form", "form").onsubmit = (event) => (event.preventDefault(), rename(input.value));
  byId("delete-name", "button").onclick = () => rename(null);

  fill(byId("rename-heading"), `The ${noun} `, h("bdi", "", `“${from}”`));
  const left = task === "class" ? "to be sorted again" : "without a label";
  const isPinned = session.page.rules.some((rule) => rule.pinned && rule.concept === task && rule.value === from);
  fill(
    byId("rename-note"),
    `It is on ${holders}. Another ${noun}'s name merges the two, and deleting it leaves them ${left}.`,
    isPinned && h("b", "", " A rule of your own suggests it, and keeps it in the list until you delete that rule too."),
  );
  offer("other-names", others);
  input.value = from;
  input.dispatchEvent(new Event("input"));
  dialog.showModal();
  input.select();
}
