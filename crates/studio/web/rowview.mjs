// The view of rows and other examples: a table of their decisions, and the reasons for the selected one.

import { byId, fill, h, set } from "./dom.mjs";
import { cases, filterOf, isDoubt, isMistake, tallies, valueChip } from "./findings.mjs";
import { verdictPanel } from "./inspector.mjs";
import { addressOf } from "./place.mjs";

/** @implements {CaseView} */
export class RowView {
  host = byId("rows");
  #report;
  #journey;
  #columnOrder;
  #hasTruth = tallies.some((tally) => tally.scores);
  /** @type {string | undefined} The address of the list that is drawn. */
  #listing;
  #listed = cases;
  #selected = cases[0];

  /** @type {CaseView["keys"]} */
  keys = {
    ArrowDown: () => this.#goTo(this.#listed[this.#position + 1]),
    ArrowUp: () => this.#goTo(this.#listed[this.#position - 1]),
    " ": (event) => this.#jump(event.shiftKey ? -1 : 1),
  };

  /** @param {RowsData} report @param {import("./place.mjs").Journey} journey */
  constructor(report, journey) {
    this.#report = report;
    this.#journey = journey;
    const { columns, skipped } = report;
    const collator = new Intl.Collator("en", { numeric: true });
    this.#columnOrder = [...columns.keys()].sort((a, b) => collator.compare(columns[a], columns[b]));
    const summary = h("summary", "", "Some of the input is left out");
    fill(byId("skipped"), skipped && h("details", "more", summary, h("pre", "", skipped)));
  }

  get #position() {
    return this.#listed.indexOf(this.#selected);
  }

  /** @param {Place} place */
  draw(place) {
    const listing = addressOf({ ...place, at: undefined });
    if (listing !== this.#listing) this.#drawTable(filterOf(place)?.cases ?? cases);
    this.#listing = listing;
    this.#selected = this.#listed.find((it) => it.key === place.at) ?? this.#listed[0];
    const { key, at, verdicts } = this.#selected;
    this.host.querySelector("[aria-selected='true']")?.setAttribute("aria-selected", "false");
    // Its first cell, which is always in view from left to right.
    set(byId(`row-${at}`), { "aria-selected": true }).firstElementChild?.scrollIntoView({ block: "nearest" });
    set(this.host, { "aria-activedescendant": `row-${at}` });
    const { unit, rows } = this.#report;
    const heading = h("h2", "", unit === "row" ? "Row" : "Example", h("bdi", "muted", rows[at].name));
    fill(byId("why"), heading, verdictPanel(verdicts[0], { at: key }, this.#journey));
  }

  /** @param {Case[]} listed */
  #drawTable(listed) {
    this.#listed = listed;
    const { unit, columns } = this.#report;
    const own = [unit === "row" ? "Row" : "Example", "Decided", "Score", ...(this.#hasTruth ? ["True"] : [])];
    const ofColumns = this.#columnOrder.map((at) => h("th", "", h("bdi", "", columns[at])));
    const headings = [...own.map((it) => h("th", "own", it)), ...ofColumns];
    const body = listed.map((its) => this.#row(its));
    fill(this.host, h("table", "", h("thead", "", h("tr", "", headings)), h("tbody", "", body)));
  }

  /** @param {Case} its */
  #row(its) {
    const [{ name, cells }, [verdict]] = [this.#report.rows[its.at], its.verdicts];
    const { concept, value, truth, why } = verdict;
    const flag = isMistake(verdict) ? "✕" : isDoubt(verdict) && "?";
    const row = h(
      "tr",
      isMistake(verdict) ? "wrong" : "",
      h("th", "", h("span", flag ? "flag" : "flag blank", flag), h("bdi", "", name)),
      h("td", "decided", valueChip(concept, value)),
      h("td", "score", why.scoreWords.figure),
      this.#hasTruth && h("td", "truth", truth !== undefined && valueChip(concept, truth)),
      this.#columnOrder.map((at) => h("td", "cell", cells[at])),
    );
    row.addEventListener("click", () => this.#goTo(its));
    return set(row, { id: `row-${its.at}`, role: "row", "aria-selected": false });
  }

  /** @param {Case | undefined} its */
  #goTo(its) {
    if (its) this.#journey.shift({ at: its.key });
  }

  /** To the next row that is picked out, or else the next mistake or doubt. @param {number} step */
  #jump(step) {
    const others = [...this.#listed.slice(this.#position + 1), ...this.#listed.slice(0, this.#position)];
    const isWanted = (/** @type {Case} */ { verdicts: [it] }) => this.#listed !== cases || isMistake(it) || isDoubt(it);
    this.#goTo(step > 0 ? others.find(isWanted) : others.findLast(isWanted));
  }
}
