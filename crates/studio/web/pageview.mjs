// The view of pages: their list, the one that is open, and the reasons for its selected block.

import { byId, fill, h, set } from "./dom.mjs";
import { blockOrder, cases, filterOf, isDoubt, isMistake, labels, marksOf } from "./findings.mjs";
import { verdictPanel } from "./inspector.mjs";
import { addressOf } from "./place.mjs";
import { blockHeading, boundBlocks } from "./reasons.mjs";
import { Sheet } from "./sheet.mjs";
import { thumbnail } from "./thumbnails.mjs";

/** @implements {CaseView} */
export class PageView {
  host = byId("sheet");
  #pages;
  #journey;
  #sheet = new Sheet(this.host, (blocks) => this.#goTo(this.#open, blocks.at(-1)));
  /** @type {Filter | undefined} */
  #filter;
  /** @type {string | undefined} The address of the list that is drawn. */
  #listing;
  #listed = cases;
  #open = cases[0];
  /** @type {number | undefined} */
  #selected;

  /** @type {CaseView["keys"]} */
  keys = {
    ArrowRight: () => this.#turn(1),
    ArrowLeft: () => this.#turn(-1),
    ArrowDown: () => this.#move(1),
    ArrowUp: () => this.#move(-1),
    " ": (event) => this.#jump(event.shiftKey ? -1 : 1),
    Escape: () => this.#goTo(this.#open, undefined),
    "+": () => this.#sheet.toggleZoom(),
  };

  /** @param {PagesData} report @param {import("./place.mjs").Journey} journey */
  constructor(report, journey) {
    this.#pages = report.pages;
    this.#journey = journey;
  }

  get #page() {
    return this.#pages[this.#open.at];
  }

  /** @param {Place} place */
  draw(place) {
    const listing = addressOf({ ...place, at: undefined, block: undefined });
    const isNewList = listing !== this.#listing;
    if (isNewList) this.#drawList(place);
    this.#listing = listing;
    const named = this.#listed.find((it) => it.key === place.at);
    const open = named ?? this.#listed[0];
    if (isNewList || open !== this.#open) this.#drawPage(open);
    const at = this.#page.blocks.findIndex((block) => block.id === place.block);
    const isGiven = named && (at >= 0 || place.block === "");
    this.#drawSelection(isGiven ? (at >= 0 ? at : undefined) : this.#firstOfNote()?.block);
  }

  /** @param {Case} its @param {number | undefined} block */
  #goTo(its, block) {
    this.#journey.shift({ at: its.key, block: block === undefined ? "" : this.#pages[its.at].blocks[block].id });
  }

  #firstOfNote() {
    const { verdicts } = this.#open;
    return this.#filter ? verdicts.find(this.#filter.picks) : (verdicts.find(isMistake) ?? verdicts.find(isDoubt));
  }

  /** @param {Place} place */
  #drawList(place) {
    this.#filter = filterOf(place);
    this.#listed = this.#filter?.cases ?? cases;
    const thumbnails = this.#listed.map((its) => thumbnail(this.#pages[its.at], its, place));
    fill(byId("thumbs"), thumbnails);
  }

  /** @param {Case} open */
  #drawPage(open) {
    this.#open = open;
    const [page, position] = [this.#page, this.#listed.indexOf(open)];
    const thumbnails = [...byId("thumbs").children];
    thumbnails.forEach((thumb, at) =>
      set(thumb, { "aria-current": at === position, tabindex: at === position ? 0 : -1 }),
    );
    thumbnails[position].scrollIntoView({ block: "nearest", inline: "nearest" });
    const [mistakes, doubts] = [isMistake, isDoubt].map((test) => open.verdicts.filter(test).length);
    const className = page.why && (page.why.value ? `class ${page.why.value}` : "no class");
    const status = [className, mistakes && `${mistakes} wrong`, doubts && `${doubts} in doubt`];
    set(fill(byId("page-name"), h("bdi", "", page.name)), { title: page.name });
    fill(
      byId("page-status"),
      status.filter(Boolean).map((it) => h("bdi", "", String(it))),
    );
    this.#sheet.show(page, marksOf(page, open), labels);
  }

  /** @param {number | undefined} at */
  #drawSelection(at) {
    this.#selected = at;
    const [page, { verdicts }] = [this.#page, this.#open];
    const verdict = verdicts.find((it) => it.block === at);
    const picked = verdicts.filter((it) => this.#filter?.picks(it)).flatMap((it) => it.block ?? []);
    this.#sheet.select(at === undefined ? [] : [at], boundBlocks(verdict?.why, at), picked);
    this.#sheet.reveal();
    const hasLabels = verdicts.some((it) => it.block !== undefined);
    const pageHint = hasLabels && "Select a block to see why it got its label.";
    const blockHint = !hasLabels && "These rules label no blocks. Select none to see the page's class.";
    const hint = at === undefined ? pageHint : blockHint;
    fill(
      byId("why"),
      page.problem && h("p", "warning", page.problem),
      at === undefined ? h("h2", "", "Page") : blockHeading(page.blocks[at]),
      verdict && verdictPanel(verdict, { at: this.#open.key, block: page.blocks[at ?? -1]?.id }, this.#journey),
      hint && h("p", "muted", hint),
    );
  }

  /** @param {number} step */
  #turn(step) {
    const next = this.#listed[this.#listed.indexOf(this.#open) + step];
    if (next) this.#journey.shift({ at: next.key, block: undefined });
  }

  /** @param {number} step */
  #move(step) {
    const order = step > 0 ? blockOrder(this.#page) : blockOrder(this.#page).reverse();
    this.#goTo(this.#open, order[(order.indexOf(this.#selected ?? -1) + 1) % order.length]);
  }

  /** To the next decision that is picked out, or else the next mistake or doubt, on any page. @param {number} step */
  #jump(step) {
    const isWanted = this.#filter?.picks ?? ((it) => isMistake(it) || isDoubt(it));
    // A page itself is a stop even if it has no class, so that there is always one to start from.
    const stopsOf = (/** @type {Case} */ its) => [
      { its, block: undefined, isWanted: false },
      ...its.verdicts.map((verdict) => ({ its, block: verdict.block, isWanted: isWanted(verdict) })),
    ];
    const stops = step > 0 ? this.#listed.flatMap(stopsOf) : this.#listed.flatMap(stopsOf).reverse();
    const isOnPage = (/** @type {{ its: Case }} */ stop) => stop.its === this.#open;
    const exact = stops.findLastIndex((stop) => isOnPage(stop) && stop.block === this.#selected);
    const after = (exact >= 0 ? exact : stops.findLastIndex(isOnPage)) + 1;
    const next = [...stops.slice(after), ...stops.slice(0, after)].find((stop) => stop.isWanted);
    if (next) this.#goTo(next.its, next.block);
  }
}
