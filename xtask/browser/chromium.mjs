// Drives headless Chromium over its debugging pipe, with real key presses and clicks.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
/** Only a failure waits this long. */
const PATIENCE_MS = 90_000;

export class Browser {
  #profile = mkdtempSync(join(tmpdir(), "indubi-chromium-"));
  #process = spawn(process.env.CHROMIUM ?? "chromium", [...FLAGS, `--user-data-dir=${this.#profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  /** @type {Map<number, (message: any) => void>} */
  #waiting = new Map();
  #sent = 0;
  /** @type {string[]} Uncaught errors, in any tab. */
  errors = [];
  /** @type {string[]} Every address that a tab has asked for. */
  requests = [];

  constructor() {
    let rest = "";
    const pipe = /** @type {import("node:stream").Readable} */ (this.#process.stdio[4]);
    pipe.setEncoding("utf8").on("data", (chunk) => {
      const messages = (rest + chunk).split("\0");
      rest = messages.pop() ?? "";
      for (const message of messages.map((text) => JSON.parse(text))) {
        const { id, method, params } = message;
        this.#waiting.get(id)?.(message);
        if (method === "Runtime.exceptionThrown") this.errors.push(JSON.stringify(params.exceptionDetails));
        if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
      }
    });
  }

  /** @param {string} method @param {object} params @param {string} [sessionId] @returns {Promise<any>} */
  send(method, params = {}, sessionId) {
    const id = ++this.#sent;
    const pipe = /** @type {import("node:stream").Writable} */ (this.#process.stdio[3]);
    pipe.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ error, result }) => (error ? reject(new Error(error.message)) : resolve(result)));
    });
  }

  /** @param {string} address */
  async open(address, width = 1440, height = 900) {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank", newWindow: true });
    const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab((method, params) => this.send(method, params, sessionId));
    await Promise.all([tab.send("Runtime.enable"), tab.send("Network.enable")]);
    await tab.send("Emulation.setFocusEmulationEnabled", { enabled: true });
    await tab.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
    await tab.load("Page.navigate", { url: address });
    return tab;
  }

  async close() {
    const ended = once(this.#process, "exit");
    await this.send("Browser.close");
    await ended;
    rmSync(this.#profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

export class Tab {
  /** @param {(method: string, params?: object) => Promise<any>} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {string} expression */
  async value(expression) {
    const options = { expression, returnByValue: true, awaitPromise: true };
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
    return result.value;
  }

  /** @param {string} expression */
  async until(expression) {
    for (const start = Date.now(); !(await this.value(`Boolean(${expression})`).catch(() => false)); await sleep(20)) {
      if (Date.now() - start > PATIENCE_MS) throw new Error(`never true: ${expression}`);
    }
  }

  /** @param {string} method @param {object} [params] */
  async load(method = "Page.reload", params) {
    await this.value("window.isOld = true");
    await this.send(method, params);
    await this.until("!window.isOld && document.querySelector('.paper')");
    await this.settle();
  }

  settle() {
    return this.until("document.body.ariaBusy !== 'true'");
  }

  /** @param {string} selector @returns {Promise<string[]>} */
  texts(selector) {
    return this.value(`[...document.querySelectorAll(${JSON.stringify(selector)})].map((it) => it.textContent)`);
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** @param {string[]} keys such as "1", "Enter" or "Ctrl+z" */
  async press(...keys) {
    for (const chord of keys) {
      const key = chord.replace(/^(Ctrl|Shift)\+/, "");
      const modifiers = chord.startsWith("Ctrl+") ? 2 : chord.startsWith("Shift+") ? 8 : 0;
      const text = modifiers === 2 ? undefined : key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
      const event = { key, modifiers, windowsVirtualKeyCode: { Enter: 13, Escape: 27, Tab: 9 }[key] };
      await this.send("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
      await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
    }
    await this.settle();
  }

  /** @param {string} text */
  type(text) {
    return this.send("Input.insertText", { text });
  }

  /** @param {string} selector @returns {Promise<{ x: number, y: number }>} */
  middle(selector) {
    return this.value(`{
      const element = document.querySelector(${JSON.stringify(selector)});
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      ({ x: x + width / 2, y: y + height / 2 });
    }`);
  }

  /** @param {string} selector @param {string} [to] where a drag ends */
  async click(selector, to = selector) {
    const mouse = { button: "left", clickCount: 1 };
    await this.send("Input.dispatchMouseEvent", { type: "mousePressed", ...mouse, ...(await this.middle(selector)) });
    await this.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...mouse, ...(await this.middle(to)) });
    await this.settle();
  }

  /** @param {string} path */
  async screenshot(path) {
    writeFileSync(path, (await this.send("Page.captureScreenshot")).data, "base64");
  }
}
