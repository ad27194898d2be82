// Giving labels and classes, accepting suggestions, and undoing either.

import { acceptance, assignment, isDone, markOf, shownLinks, UNJUDGED } from "./labelling.mjs";
import { saveLinks } from "./linking.mjs";
import { parts, reloadPage, rowOrder, save, select, selection, session, tell } from "./session.mjs";
import { goOn, goTo, takeUp } from "./travel.mjs";

/** Nobody has seen what was on the screen for less, and the two clicks of a double click lie closer. */
export const GLANCE_MS = 400;

/**
 * Moves the selection on or back, and round at the ends.
 * @param {1 | -1} step
 * @param {{ isExtended?: boolean, isInDoubt?: boolean }} options
 */
export function move(step, { isExtended = false, isInDoubt = false } = {}) {
  const all = step > 0 ? rowOrder() : rowOrder().reverse();
  const after = all.indexOf(session.selected.at(-1) ?? -1) + 1;
  const isWanted = (/** @type {number} */ at) => !isInDoubt || markOf(parts()[at]).doubt !== undefined;
  const next = [...all.slice(after), ...all.slice(0, after)].find(isWanted);
  if (next !== undefined) select(isExtended ? [...session.selected.filter((at) => at !== next), next] : [next]);
}

/** Gives the selected blocks or lines a label, and moves on. @param {string} label */
export async function giveLabel(label) {
  if (session.selected.length === 0) return tell("Select something first: click it, or press ↓.");
  const given = session.selected;
  const isSaved = await saveChanges(assignment(selection(), label));
  if (isSaved && given === session.selected && label !== UNJUDGED) move(1);
}

/** @param {string} name */
export function giveClass(name) {
  return saveChanges(assignment([session.page], name));
}

/**
 * Saves the page as it is shown, and goes on.
 * @param {number} askedAt by `performance.now`
 */
export async function accept(askedAt) {
  const { page, task, shownAt } = session;
  if (!isDone(page, task) || acceptance(page, task).length > 0) {
    if (askedAt - shownAt < GLANCE_MS) return tell("This has only just appeared. Look it over, and accept again.");
    if (!(await saveShown())) return;
  }
  await goOn();
}

/** Whether there was something to save, and it was saved. */
async function saveShown() {
  const { page, task, state } = session;
  if (task === "link") return saveLinks(shownLinks(page));
  const changes = acceptance(page, task);
  if (task === "label" && page.blocks.length === 0) return saveChanges(changes, true);
  if (!(await saveChanges(changes))) return false;
  if (isDone(page, task)) return true;
  if (task !== "label" || !isDone(page, "class")) return (tell(NOTHING_TO_ACCEPT[task]), false);
  // The page has only a class, and its blocks stay open for later.
  if (state.tasks.label.names.length === 0) {
    await takeUp("class");
    tell("You are sorting pages into classes. To label their blocks, choose Blocks above.");
  }
  return true;
}

const NOTHING_TO_ACCEPT = {
  label: "Nothing here has a label or a suggestion. Name a label or a class, or skip the page.",
  line_label: "No line here has a label or a suggestion. Name a label, or skip the page.",
  class: "The page has no class yet. Give it one, or “no class”, or skip it.",
};

/**
 * @param {Change[]} changes
 * @param {boolean} isRecordedAnyway as a blank page is, to count as done
 * @returns {Promise<boolean>} whether all were saved
 */
async function saveChanges(changes, isRecordedAnyway = false) {
  if (changes.length === 0 && !isRecordedAnyway) return true;
  const { page } = session;
  const { overtaken } = await save("change", { page: page.name, changes, renamed: session.state.renamed });
  if (overtaken > 0) tell("This page or a name was changed elsewhere, and that was kept. Check it again.");
  if (overtaken > 0 || isRecordedAnyway) return (await reloadPage(), overtaken === 0);
  // The reasons follow when the user pauses.
  const subjects = new Map([...page.blocks, ...page.lines].map((part) => [part.id, part]));
  for (const { id, to } of changes) (subjects.get(id ?? "") ?? page).label = to;
  session.draw();
  return true;
}

/** Undoes or redoes a step, and shows where. @param {"undo" | "redo"} direction */
export async function retrace(direction) {
  const before = new Map(parts().map((part) => [part.id, part.label]));
  const { step } = await save(direction, {});
  if (!step) return tell(`There is nothing to ${direction}.`);
  // A class is seen while blocks are labelled too.
  const isInSight = !step.page || (step.task === "class" && session.task === "label");
  await goTo({ page: step.page ?? session.page.name, task: isInSight ? session.task : step.task });
  const changed = [...parts().keys()].filter((at) => before.get(parts()[at].id) !== parts()[at].label);
  select(changed.length === 1 ? changed : []);
  tell(`${direction === "undo" ? "Undone" : "Done again"}: ${step.title}.`);
}
