// From page to page. Each is an entry of the browser's history, so that Back, Forward and a reload keep the place.

import { call } from "./client.mjs";
import { openPage, positionsOf, select, session, tell } from "./session.mjs";

/** @typedef {{ task: Task, depth: number, stop?: number }} Entry `depth` counts the studio's entries before it. */

/** @returns {Entry | null} */
function currentEntry() {
  return history.state;
}

export function canGoBack() {
  return (currentEntry()?.depth ?? 0) > 0;
}

/** Opens the page in the address, or else the one that the studio would. */
export async function arrive() {
  const { label, class: classes } = session.state.tasks;
  const isSorting = classes.done > 0 && label.names.length === 0;
  const task = currentEntry()?.task ?? (isSorting ? "class" : "label");
  const first = async () => openPage((await call("next", { task })) ?? (await inOrder(task)) ?? "", task);
  try {
    await (location.hash ? openPage(decodeURIComponent(location.hash.slice(1)), task) : first());
  } catch (error) {
    if (!location.hash) throw error;
    await first();
    tell("The page in the address is no longer in the folder.");
  }
  const stop = currentEntry()?.stop;
  if (session.walk && stop !== undefined && session.walk.stops[stop]?.page === session.page.name) {
    session.walk.at = stop;
    select(positionsOf([session.walk.stops[stop].id]));
  } else {
    session.walk = undefined;
  }
  remember(false);
}

/** @param {Stop} stop */
export async function goTo({ page, task = session.task, id }) {
  const isElsewhere = page !== session.page.name;
  await openPage(page, task);
  if (id) select(positionsOf([id]));
  remember(isElsewhere);
}

/** Stays on the page if the task can be done there. @param {Task} task */
export async function takeUp(task) {
  const lacksLines = task === "line_label" && session.page.lines.length === 0;
  const page = lacksLines ? ((await call("next", { task })) ?? (await inOrder(task))) : session.page.name;
  if (page !== null) await goTo({ page, task });
}

/** @param {Walk} walk */
export function startWalk(walk) {
  session.walk = walk;
  return goTo(walk.stops[walk.at]);
}

export function endWalk() {
  session.walk = undefined;
  remember(false);
}

/** The next of the user's list, else the page that would teach the most and, when all are done, the folder's next. */
export async function goOn() {
  const { walk, task, page } = session;
  if (walk && walk.at + 1 < walk.stops.length) return goTo(walk.stops[++walk.at]);
  if (walk) return (endWalk(), tell("That was the last of the list."));
  const next = await call("next", { skip: page.name, task });
  if (next === page.name) return tell("This is the only page that is not done.");
  await goTo({ page: next ?? (await inOrder(task, page.name)) ?? page.name });
  if (next === null) tell("Every page is done. You can look through them, or export.");
}

/** @param {Task} task @param {string} [skip] */
function inOrder(task, skip) {
  return call("next", { skip, task, inOrder: true });
}

/** @param {boolean} isNewEntry */
function remember(isNewEntry) {
  const depth = (currentEntry()?.depth ?? 0) + Number(isNewEntry);
  /** @type {Entry} */
  const entry = { task: session.task, depth, stop: session.walk?.at };
  history[isNewEntry ? "pushState" : "replaceState"](entry, "", `#${encodeURIComponent(session.page.name)}`);
  session.draw();
}
