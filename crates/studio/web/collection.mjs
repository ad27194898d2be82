// A way through the collection: its pages by search and filter, and the given labels that the rules most doubt.

import { chip, classChip, tone } from "./chips.mjs";
import { call, messageOf } from "./client.mjs";
import { button, byId, counted, fill, h, rectangle, set, svg } from "./dom.mjs";
import { labelKeys, labellingTask } from "./names.mjs";
import { usersText } from "./rules.mjs";
import { act, session } from "./session.mjs";
import { startWalk } from "./travel.mjs";

/** A pause in typing after which the pages are searched. */
const SEARCH_PAUSE_MS = 150;
/** The value of a filter that lets all through. No name is a lone question mark. */
const ANY = "?";

const collectionDialog = byId("collection-dialog", "dialog");
/** Counts the questions, so that the answer to an earlier one is dropped. */
let questionCount = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let searchTimer;

export function setUpCollection() {
  byId("filters", "form").addEventListener("submit", (event) => event.preventDefault());
  byId("filters", "form").addEventListener("input", () => {
    clearTimeout(searchTimer);
    collectionDialog.ariaBusy = "true";
    searchTimer = setTimeout(listPages, SEARCH_PAUSE_MS);
  });
  byId("tab-pages").addEventListener("click", () => listPages());
  byId("tab-slips").addEventListener("click", listSlips);
}

export function openCollection() {
  const { tasks } = session.state;
  const named = (/** @type {Counted[]} */ names) => names.map(([name]) => new Option(name, name));
  setOptions("filter-label", [new Option("Any label", ANY), ...named(tasks[labellingTask()].names)]);
  setOptions("filter-class", [new Option("Any class", ANY), ...named(tasks.class.names), new Option("No class", "")]);
  byId("filter-class").hidden = tasks.class.names.length === 0;
  collectionDialog.showModal();
  listPages();
  byId("search", "input").select();
}

/** Keeps the choice, if it is still there. @param {string} id @param {HTMLOptionElement[]} options */
function setOptions(id, options) {
  const list = byId(id, "select");
  const chosen = options.find((option) => list.options.length > 0 && option.value === list.value);
  fill(list, options).value = chosen?.value ?? ANY;
}

/**
 * Shows a tab, and fills it with the answer to a question.
 * @template Answer
 * @param {"pages" | "slips"} tab
 * @param {Promise<Answer>} asked
 * @param {(answer: Answer) => void} show
 */
async function showAnswer(tab, asked, show) {
  const number = ++questionCount;
  collectionDialog.ariaBusy = "true";
  for (const name of ["pages", "slips"]) {
    set(byId(`tab-${name}`), { "aria-current": name === tab });
    byId(`found-${name}`).hidden = name !== tab;
  }
  byId("filters").hidden = tab !== "pages";
  try {
    const answer = await asked;
    if (number === questionCount) show(answer);
  } catch (error) {
    fill(byId("found-count"), h("span", "warning", messageOf(error)));
  }
  if (number === questionCount) collectionDialog.ariaBusy = "false";
}

/** @param {number} skip how many are listed already */
function listPages(skip = 0) {
  const [label, pageClass, progress] = ["label", "class", "progress"].map((it) => byId(`filter-${it}`, "select"));
  const text = byId("search", "input").value;
  const chosen = (/** @type {HTMLSelectElement} */ list) => (list.value === ANY ? undefined : list.value);
  const search = { task: session.task, text, label: chosen(label), class: chosen(pageClass), progress: progress.value };
  const filters = [label, pageClass, progress].filter((list) => list.selectedIndex > 0);
  const title = [text.trim() && `“${text.trim()}”`, ...filters.map((list) => list.selectedOptions[0].text)];

  return showAnswer("pages", call("browse", { ...search, skip }), ({ total, names, pages, unsearched }) => {
    const walk = { title: title.filter(Boolean).join(", ") || "all pages", stops: names.map((page) => ({ page })) };
    const cards = pages.map((page, at) => pageCard(page, () => walkFrom(walk, skip + at)));
    const listed = skip + pages.length;
    const more = listed < names.length && button("more-pages", () => listPages(listed), "Show more");
    const earlier = skip > 0 ? [...byId("found-pages").querySelectorAll(".page-card")] : [];
    fill(byId("found-pages"), earlier, cards, more);
    if (skip > 0) cards[0]?.focus();
    else byId("found-pages").scrollTop = 0;
    const byName = ` Of ${counted(unsearched, "page")} that the studio has not kept in memory, only the names are searched.`;
    fill(byId("found-count"), `${counted(total, "page")}.`, unsearched > 0 && byName);
  });
}

/** @param {Listed} page @param {() => void} open */
function pageCard({ name, size, blocks, isDone, doubts, quote, ...page }, open) {
  const [width, height] = size ?? [3, 4];
  const drawn = (blocks ?? []).map(({ box, label }) => rectangle(box, tone(labelKeys(), label)));
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}` }, rectangle([0, 0, width, height], "leaf"), drawn);
  const className = typeof page.class === "string" && `${page.class || "no class"}${page.isClassGiven ? "" : "?"}`;
  const status = [isDone && "✓ done", doubts && `${doubts} in doubt`, className].filter(Boolean).join(" · ");
  const words = [h("b", "", h("bdi", "", name)), h("span", "muted", status), quote && usersText("q", "", quote)];
  const card = button(isDone ? "page-card done" : "page-card", open, picture, words);
  return set(card, { title: name, "aria-current": name === session.page.name });
}

function listSlips() {
  fill(byId("found-count"), "Looking…");
  return showAnswer("slips", call("slips", {}), (slips) => {
    const walk = { title: "doubted labels", stops: slips };
    fill(
      byId("found-slips"),
      slips.map((slip, at) => slipRow(slip, () => walkFrom(walk, at))),
    );
    const some =
      "By the other pages, these should have another label. The surest come first: slips, and then rare cases.";
    fill(byId("found-count"), slips.length > 0 ? some : "The rules doubt none of the labels that were given.");
  });
}

/** @param {Slip} slip @param {() => void} open */
function slipRow({ page, task, id, text, given, suggested }, open) {
  const { keys } = session.state.tasks[task];
  const named = (/** @type {string} */ role, /** @type {string} */ name) =>
    h("span", "said", h("span", "muted", role), task === "class" ? classChip(name) : chip(keys, name));
  const what = text ? usersText("q", "title", text) : h("span", "muted", id ?? "the page's class");
  const where = h("span", "where", what, h("bdi", "muted title", page));
  return button("slip", open, where, named("Given", given), named("Looks like", suggested));
}

/** @param {Omit<Walk, "at">} walk @param {number} at */
function walkFrom(walk, at) {
  collectionDialog.close();
  act(() => startWalk({ ...walk, at }));
}
