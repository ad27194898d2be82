// What stands around the page in the studio.

import { call, messageOf } from "./client.mjs";
import { button, byId, counted, fill, h, percent, set, svg } from "./dom.mjs";
import { RECENT, advice, markOf, tally } from "./labelling.mjs";
import { conclusion, ruleCard, ruleGroups } from "./rules.mjs";
import { chip, classChip } from "./chips.mjs";

/**
 * @param {State} state
 * @param {string[]} labels
 * @param {(label: string) => void} assign
 */
export function drawLabels(state, labels, assign) {
  const counts = new Map(state.labels);
  const row = (/** @type {string} */ label) => {
    const count = h("span", "number", label && String(counts.get(label) ?? 0));
    return set(
      button("row", () => assign(label), chip(labels, label), count),
      { title: label },
    );
  };
  fill(byId("labels"), [...labels, ""].map(row));
  fill(
    byId("label-names"),
    labels.map((label) => new Option(label)),
  );
}

/**
 * @param {State} state
 * @param {Page} page
 * @param {(name: string) => void} assign
 */
export function drawClasses(state, page, assign) {
  const mark = markOf(page);
  const row = (/** @type {Counted} */ [name, count]) => {
    const isIt = mark.label === name && (!mark.isSuggested || page.why !== null);
    const note = isIt ? (mark.isSuggested ? `${percent(page.why?.certainty ?? 0)}?` : "✓") : name && String(count);
    const classes = `row${isIt ? " chosen" : ""}${mark.isSuggested ? " suggested" : ""}`;
    return set(
      button(classes, () => assign(name), classChip(name), h("span", "number", note)),
      { "aria-pressed": isIt },
    );
  };
  const rows = (state.classes.length ? [...state.classes, /** @type {Counted} */ (["", 0])] : []).map(row);
  fill(byId("classes"), rows);
  const chosen = rows.find((it) => it.classList.contains("chosen"));
  if (chosen) byId("classes").scrollTop = chosen.offsetTop - 48;
  fill(
    byId("class-names"),
    state.classes.map(([name]) => new Option(name)),
  );
}

/** @param {State} state */
export function drawProgress({ folder, found, done, trials, learning, problem }) {
  fill(byId("folder"), folder);
  fill(byId("progress"), `${done.length.toLocaleString("en")} of ${counted(found, "page")} done`);
  fill(byId("learning"), learning && "Learning…");
  fill(byId("problem"), problem && `Learning failed: ${problem}`);
  if (trials.length === 0) {
    fill(byId("score"), h("p", "muted", "Each page that you accept tests the suggestions, before they learn from it."));
    return;
  }
  const [recent, { canStop, text }] = [trials.slice(-RECENT), advice(trials)];
  const { right, total, share } = tally(recent);
  const bars = trials.slice(-30).map((trial, at) => {
    const height = Math.max(1, (36 * trial.right) / trial.total);
    const title = svg("title", {}, `${trial.page}: ${trial.right} of ${trial.total} right`);
    const classes = recent.includes(trial) ? "recent" : "";
    return svg("rect", { x: 7 * at, y: 36 - height, width: 5, height, class: classes }, title);
  });
  const attributes = { class: "bars", viewBox: "0 0 208 36", role: "img", "aria-label": "The score of each page" };
  const basis = `${right} of ${total} right on the last ${recent.length > 1 ? `${recent.length} pages` : "page"}`;
  fill(
    byId("score"),
    h("p", "figure", h("b", "", percent(share)), h("span", "muted", basis)),
    svg("svg", attributes, bars),
    h("p", canStop ? "advice stop" : "advice", text),
  );
}

/** The groups of rules that the user has opened, which stay open when the rules change. */
const openGroups = new Set();

/**
 * @param {Rule[]} rules
 * @param {string[]} labels
 * @param {{ pin(rule: Rule): void, edit(rule: Rule): void, point(rule?: number): void }} actions
 */
export function drawRules(rules, labels, actions) {
  const card = (/** @type {number} */ at) => {
    const rule = rules[at];
    const pin = !rule.pinned && button("small pin", () => actions.pin(rule), "Pin");
    const element = ruleCard(rule, labels, [pin, button("small", () => actions.edit(rule), "Edit")]);
    for (const name of ["pointerenter", "focusin"]) element.addEventListener(name, () => actions.point(at));
    for (const name of ["pointerleave", "focusout"]) element.addEventListener(name, () => actions.point());
    return element;
  };
  const group = (/** @type {number[]} */ members) => {
    const first = rules[members[0]];
    const [key, pinned] = [`${first.concept} ${first.value}`, members.filter((at) => rules[at].pinned).length];
    const count = h("span", "number", pinned > 0 && `${pinned} pinned · `, counted(members.length, "rule"));
    const details = h("details", "group", h("summary", "", conclusion(labels, first), count), members.map(card));
    details.open = openGroups.has(key);
    details.addEventListener("toggle", () => (details.open ? openGroups.add(key) : openGroups.delete(key)));
    return details;
  };
  const none = rules.length === 0 && h("p", "muted", "Rules appear here once you have accepted a page or two.");
  fill(byId("rules"), none, ruleGroups(rules, labels).map(group));
}

export async function openExport() {
  fill(byId("export-folder"), (await call("rules", {})).export);
  fill(byId("exported"));
  byId("export-dialog", "dialog").showModal();
}

export async function runExport() {
  const [result, start] = [byId("exported"), byId("export-start", "button")];
  start.disabled = true;
  fill(result, h("p", "muted", "Exporting…"));
  try {
    const { files, problems } = await call("export", { byRules: byId("by-rules", "input").checked });
    const saved = h("p", "advice stop", `Saved model.rules and ${counted(files, "labelled file")}.`);
    fill(
      result,
      saved,
      problems.map((problem) => h("p", "warning", problem)),
    );
  } catch (error) {
    fill(result, h("p", "warning", messageOf(error)));
  }
  start.disabled = false;
}
