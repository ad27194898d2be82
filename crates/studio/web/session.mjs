// What is open in this tab, and how it is kept in step with the server.

import { call, messageOf } from "./client.mjs";
import { byId, fill } from "./dom.mjs";
import { partsOf, proposal } from "./labelling.mjs";
import { readingOrder } from "./layout.mjs";

/** Keys that come closer than this are one run of typing. */
const PAUSE_MS = 250;

export const session = {
  /** These two are there once the studio has started. */
  state: /** @type {State} */ ({}),
  page: /** @type {OpenPage} */ ({}),
  task: /** @type {Task} */ ("label"),
  /** @type {number[]} Among the task's blocks or lines. The last is the one that the arrows move from. */
  selected: [],
  /** @type {Link | undefined} */
  selectedLink: undefined,
  /** @type {number | undefined} The block at which a new link starts. */
  linkStart: undefined,
  /** Whether blocks are being corrected. */
  isShaping: false,
  /** @type {Tool | undefined} What the pointer does meanwhile, if it does not select. */
  tool: undefined,
  showsOrder: false,
  /** @type {Walk | undefined} */
  walk: undefined,
  /** Since when all that accepting would save has been on the screen, by `performance.now`. */
  shownAt: Infinity,
  draw: () => {},
  /** Draws only what depends on the selection. */
  drawSelection: () => {},
};

let pending = Promise.resolve();
let pendingCount = 0;
let actedAt = -Infinity;

/**
 * Actions run one after another, so that quick typing means what slow typing does.
 * @param {() => unknown} action
 */
export function enqueue(action) {
  document.body.ariaBusy = String(++pendingCount > 0);
  pending = pending
    .then(async () => void (await action()))
    .catch((error) => tell(messageOf(error)))
    .finally(() => (document.body.ariaBusy = String(--pendingCount > 0)));
  return pending;
}

/** Whether the user has paused, so that fetching would hold up no key. */
export function isIdle() {
  return pendingCount === 0 && performance.now() - actedAt > PAUSE_MS;
}

/** Does what the user asks for, and gives the keys back to the page. @param {() => unknown} action */
export function act(action) {
  byId("sheet").focus({ preventScroll: true });
  actedAt = performance.now();
  enqueue(() => (tell(), action()));
}

export function tell(message = "") {
  fill(byId("notice"), message);
}

/** The blocks, or the lines if those are being labelled. */
export function parts() {
  return partsOf(session.page, session.task);
}

export function selection() {
  return session.selected.map((at) => parts()[at]);
}

/** The positions of the parts from top to bottom. Unlike the reading order, it stays put while they get labels. */
export function rowOrder() {
  return readingOrder(parts().map((part) => part.box));
}

/** @param {number[]} positions */
export function select(positions) {
  session.selected = positions;
  session.selectedLink = undefined;
  session.drawSelection();
}

/** @param {(string | null | undefined)[]} ids */
export function positionsOf(ids) {
  const positions = new Map(parts().map((part, at) => [part.id, at]));
  return ids.flatMap((id) => positions.get(id ?? "") ?? []);
}

/** Opens a page for a task. @param {string} name @param {Task} task */
export async function openPage(name, task) {
  if (session.page.name === name && session.task === task) return reloadPage();
  const [old, page] = [session.page, await call("page", { page: name })];
  page.wasDone = page.isDone.label;
  Object.assign(session, { page, task, selectedLink: undefined, linkStart: undefined, tool: undefined });
  session.isShaping &&= task === "label";
  // Without suggestions to look over, labelling starts at the top.
  const startsAtTop = (task === "label" || task === "line_label") && !parts().some((part) => part.why);
  session.selected = startsAtTop ? rowOrder().slice(0, 1) : [];
  if (old.name === name && old.picture !== undefined) {
    page.picture = old.picture;
    session.shownAt = performance.now();
  } else {
    session.shownAt = Infinity;
    fetchPicture(name);
  }
  session.draw();
}

/** @param {string} name */
async function fetchPicture(name) {
  const picture = await call("picture", { page: name }).catch((error) => (tell(messageOf(error)), null));
  if (session.page.name !== name) return;
  session.page.picture = picture;
  session.shownAt = performance.now();
  session.draw();
}

/** Fetches the open page again, with its selection kept. */
export async function reloadPage() {
  const fresh = await call("page", { page: session.page.name });
  const { page: old, task, selectedLink } = session;
  const ids = selection().map((part) => part.id);
  session.page = Object.assign(fresh, { picture: old.picture, wasDone: old.wasDone && fresh.isDone.label });
  session.selected = positionsOf(ids);
  session.selectedLink = fresh.links.find((it) => it.from === selectedLink?.from && it.to === selectedLink.to);
  if (fresh.blocks.length !== old.blocks.length) session.linkStart = undefined;
  if (proposal(fresh, task) !== proposal(old, task)) session.shownAt = Math.max(session.shownAt, performance.now());
  session.draw();
}

/** Fetches what learning or another tab has changed. */
export async function refresh() {
  const old = JSON.stringify(session.state);
  session.state = await call("state", {});
  if (isPageStale()) await reloadPage();
  else if (JSON.stringify(session.state) !== old) session.draw();
}

export function isPageStale() {
  const { state, page } = session;
  return state.model !== page.model || state.edits !== page.edits;
}

/**
 * Has the server do something, and takes up the state after it.
 * @template {keyof import("./client.mjs").Actions} Name
 * @param {Name} name
 * @param {import("./client.mjs").Calls[Name][0]} asked
 */
export async function save(name, asked) {
  const answer = await call(name, asked).catch((error) => {
    throw new Error(`That change was not saved. ${messageOf(error)}`);
  });
  session.state = answer.state;
  return answer;
}

/**
 * Fills an element, unless it shows this already. One that is drawn again loses its focus and any click under way.
 * @param {HTMLElement} element
 * @param {unknown} shown all that its content depends on
 * @param {() => (import("./dom.mjs").Child | import("./dom.mjs").Child[])[]} content
 */
export function refill(element, shown, content) {
  const key = JSON.stringify(shown);
  if (filledWith.get(element) === key) return;
  filledWith.set(element, key);
  fill(element, ...content());
}

/** @type {WeakMap<HTMLElement, string>} */
const filledWith = new WeakMap();
