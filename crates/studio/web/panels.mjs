// What stands around the page in the studio: progress, the score, and the rules.

import { button, byId, counted, fill, h, percent, set, svg } from "./dom.mjs";
import { RECENT, advice, tally } from "./labelling.mjs";
import { conclusion, ruleCard, ruleGroups } from "./rules.mjs";
import { act, refill, reloadPage, save, session } from "./session.mjs";

/** How many pages the chart of scores shows, and the size of each one's bar. */
const BARS = { count: 30, pitch: 7, width: 5, height: 36 };

export function drawProgress() {
  const { state, task } = session;
  const { done, pages } = state.tasks[task];
  document.title = `${state.folder} · indubi studio`;
  fill(byId("folder"), state.folder);
  fill(byId("done-count"), `${done.toLocaleString("en")} of ${pages.toLocaleString("en")} done`);
  fill(byId("learning"), state.learning && "Learning…");
  fill(byId("problem"), state.problem && `Learning failed: ${state.problem}`);
  for (const tab of byId("tasks").querySelectorAll("button")) {
    set(tab, { "aria-current": tab.value === task });
    tab.disabled = state.tasks[/** @type {Task} */ (tab.value)].pages === 0;
  }
  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    Object.assign(byId(direction, "button"), { disabled: !state[direction], title: state[direction] ?? "" });
  }
  refill(byId("score"), state.tasks[task].trials, () => runningScore(state.tasks[task].trials));
  refill(byId("strays"), state.strays, () => strayWarning(state.strays));
}

/** @param {Trial[]} trials */
function runningScore(trials) {
  if (trials.length === 0) {
    return [h("p", "muted", "Each page that you accept tests the suggestions, before they learn from it.")];
  }
  const [recent, { canStop, text }] = [trials.slice(-RECENT), advice(trials)];
  const { right, total, share } = tally(recent);
  const bars = trials.slice(-BARS.count).map((trial, at) => {
    const height = Math.max(1, (BARS.height * trial.right) / trial.total);
    const title = svg("title", {}, `${trial.page}: ${trial.right} of ${trial.total} right`);
    const classes = recent.includes(trial) ? "recent" : "";
    return svg(
      "rect",
      { x: BARS.pitch * at, y: BARS.height - height, width: BARS.width, height, class: classes },
      title,
    );
  });
  const viewBox = `0 0 ${BARS.count * BARS.pitch} ${BARS.height}`;
  const basis = `${right} of ${total} right on the last ${recent.length > 1 ? `${recent.length} pages` : "page"}`;
  return [
    h("p", "figure", h("b", "", percent(share)), h("span", "muted", basis)),
    svg("svg", { class: "bars", viewBox, role: "img", "aria-label": "The score of each page" }, bars),
    h("p", canStop ? "advice stop" : "advice", text),
  ];
}

/** @param {Stray[]} strays */
function strayWarning(strays) {
  if (strays.length === 0) return [];
  const found = strays.filter((stray) => stray.found);
  const first = found.at(0) ?? strays[0];
  const named = (/** @type {string | null} */ name) => h("b", "", h("bdi", "", name));
  const more = strays.length > 1 && ` and ${counted(strays.length - 1, "more page")}`;
  const remedy = first.found
    ? ["It seems to be ", named(first.found), " now."]
    : ["The labels stay saved, and count again when the file is back."];
  const adopt = () => act(() => save("adopt", {}).then(reloadPage));
  return [
    h("p", "", "You labelled ", named(first.name), more, ", which the folder no longer has there. ", remedy),
    found.length > 0 && button("small", adopt, `Give ${counted(found.length, "page")} the labels back`),
  ];
}

/** The groups of rules that the user has opened, which stay open when the rules change. */
const openGroups = new Set();

/** @param {{ pin(rule: Rule): void, edit(rule: Rule): void, point(rule?: number): void }} actions */
export function drawRules(actions) {
  const { page, task, state } = session;
  const { rules } = page;
  const labels = state.tasks[task === "line_label" ? task : "label"].keys;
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
  // A class is suggested while blocks are labelled too.
  const isOfTask = (/** @type {Rule} */ { concept }) => concept === task || (task === "label" && concept === "class");
  refill(byId("rules"), [page.model, rules.length, task, labels], () => {
    const groups = ruleGroups(rules, labels).filter(([first]) => isOfTask(rules[first]));
    const none = h("p", "muted", "Rules appear here once you have accepted a page or two.");
    return groups.length > 0 ? groups.map(group) : [none];
  });
}
