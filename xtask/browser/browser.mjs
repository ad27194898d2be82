// Uses pages in Chromium or Firefox, with real key presses and clicks.

import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, launch } from "./launch.mjs";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {import("puppeteer-core").KeyInput} Key */

const POLL_MS = 20;
/** A hand passes through places on its way, and pages may count on that. */
const DRAG_STEPS = 4;

export class Browser {
  #launched;
  /** @type {string[]} Uncaught errors, in any tab. */
  errors = [];
  /** @type {string[]} Every address that a tab has asked for. */
  requests = [];
  /** @type {{ type: string, message: string }[]} Each "confirm" and "beforeunload" that was shown, and accepted. */
  prompts = [];

  /** Firefox takes its colour scheme only as it starts. */
  constructor({ isDark = false } = {}) {
    this.#launched = launch(isDark);
  }

  /** @param {string} address */
  async open(address, width = 1440, height = 900) {
    // In a window of its own, a tab goes on drawing when another is opened.
    const page = await (await this.#launched).newPage({ type: "window" });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("request", (request) => this.requests.push(request.url().split("#")[0]));
    page.on("dialog", (dialog) => {
      this.prompts.push({ type: dialog.type(), message: dialog.message() });
      return dialog.accept();
    });
    const tab = new Tab(page, this.prompts);
    await tab.resize(width, height);
    await tab.load(address);
    return tab;
  }

  async close() {
    await (await this.#launched).close();
  }
}

export class Tab {
  #page;

  /** @param {import("puppeteer-core").Page} page @param {Browser["prompts"]} prompts those of all tabs */
  constructor(page, prompts) {
    this.#page = page;
    this.prompts = prompts;
  }

  /** @param {string} expression @returns {Promise<any>} */
  value(expression) {
    return this.#page.evaluate(expression).catch((cause) => {
      throw new Error(`${expression}: ${cause.message}`, { cause });
    });
  }

  /** @param {string} expression */
  async until(expression) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await this.value(`Boolean(${expression})`).catch(() => false))) {
      if (Date.now() > deadline) throw new Error(`never true: ${expression}`);
      await sleep(POLL_MS);
    }
  }

  /** Waits until the page has done all that it was asked to. */
  settle() {
    return this.until("document.body.ariaBusy !== 'true'");
  }

  /** Goes to an address, or reloads. @param {string} [address] */
  async load(address) {
    await (address ? this.#page.goto(address) : this.#page.reload());
    await this.#redrawn();
  }

  back() {
    return this.#travel(-1);
  }

  forward() {
    return this.#travel(1);
  }

  /** @param {number} width @param {number} height */
  async resize(width, height) {
    await this.#page.setViewport({ width, height });
    await this.#redrawn();
  }

  close() {
    return this.#page.close();
  }

  /** @param {string} selector @returns {Promise<string[]>} */
  texts(selector) {
    return this.value(`[...document.querySelectorAll(${JSON.stringify(selector)})].map((it) => it.textContent)`);
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** @param {string[]} chords such as "1", "Enter" or "Ctrl+Shift+z" */
  async press(...chords) {
    for (const chord of chords) {
      const modifiers = chord.replace("Ctrl+", "Control+").split(/\+(?=.)/);
      const last = modifiers.pop() ?? "";
      // With Shift, a keyboard sends the capital.
      const key = modifiers.includes("Shift") && last.length === 1 ? last.toUpperCase() : last;
      await this.#holding(/** @type {Key[]} */ (modifiers), () => this.#page.keyboard.press(/** @type {Key} */ (key)));
    }
    await this.settle();
  }

  /** Puts text into the field that has the focus, all at once. @param {string} text */
  async type(text) {
    await this.value(`document.execCommand("insertText", false, ${JSON.stringify(text)})`);
  }

  /** @param {string} selector @returns {Promise<Point>} */
  middle(selector) {
    return this.value(`{
      const element = document.querySelector(${JSON.stringify(selector)});
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      ({ x: x + width / 2, y: y + height / 2 });
    }`);
  }

  /** @param {string} selector @param {string} [to] where a drag ends */
  async click(selector, to) {
    const from = await this.middle(selector);
    await (to ? this.drag(from, await this.middle(to)) : this.clickAt(from));
    await this.settle();
  }

  /** @param {string} selector */
  shiftClick(selector) {
    return this.#holding(["Shift"], () => this.click(selector));
  }

  /** Does not wait for the page to settle. @param {Point} point @param {number} count 2 for a double click */
  async clickAt({ x, y }, count = 1) {
    await this.#page.bringToFront();
    await this.#page.mouse.click(x, y, { count });
  }

  /** @param {Point} from @param {Point} to */
  async drag(from, to) {
    const { mouse } = this.#page;
    await this.#page.bringToFront();
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: DRAG_STEPS });
    await mouse.up();
    await this.settle();
  }

  /** @param {string} path */
  async screenshot(path) {
    writeFileSync(path, await this.#page.screenshot());
  }

  /** @param {Key[]} modifiers @param {() => Promise<void>} action */
  async #holding(modifiers, action) {
    await this.#page.bringToFront();
    for (const key of modifiers) await this.#page.keyboard.down(key);
    await action();
    for (const key of modifiers) await this.#page.keyboard.up(key);
  }

  /** Puppeteer's `goBack` never ends in Firefox if the document stays. @param {number} steps */
  async #travel(steps) {
    await this.value(`{
      window.isLeaving = true;
      for (const event of ["popstate", "pagehide"]) addEventListener(event, () => (window.isLeaving = false));
      setTimeout(() => history.go(${steps}));
    }`);
    await this.until("!window.isLeaving && document.readyState === 'complete'");
    await this.#redrawn();
  }

  /** A page hears of a new size or address only by its next frame. */
  async #redrawn() {
    await this.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    await this.settle();
  }
}
