// The rules that the user writes or pins.

import { call, messageOf } from "./client.mjs";
import { button, byId, counted, fill, h, set } from "./dom.mjs";

/** @typedef {{ from: string, to: string }} RuleDraft The text on disk, and what the user has made of it. */

/** Another folder's studio may later have the same port, but never the same token. */
const RULE_DRAFT_KEY = `indubi-rules${location.search}`;
/** A pause in typing after which the faults that are shown are looked for again. */
const RECHECK_MS = 250;
/** More of the saved rules' faults would push the rules out of sight. */
const MAX_SAVED_FAULTS = 3;

export class Editor {
  #form = byId("editor", "form");
  #area = byId("pinned", "textarea");
  #list = byId("faults");
  #anyway = set(
    button("", () => this.save("save"), "Save anyway"),
    { id: "save-anyway", hidden: "" },
  );
  #ofSaved = set(h("div"), { id: "saved-faults", role: "status" });
  /** The text on disk that the edit started from. */
  #saved = "";
  /** The saved rules' faults that are drawn, as JSON. */
  #drawn = "[]";
  #isSaving = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #recheck;

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.onClose = onClose;
    this.#form.before(this.#ofSaved);
    this.#form.addEventListener("submit", (event) => (event.preventDefault(), this.save()));
    byId("cancel", "button").before(this.#anyway);
    byId("cancel", "button").addEventListener("click", () => this.#close());
    this.#area.addEventListener("input", () => this.#onInput());
    this.#area.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.save();
      if (event.key === "Escape") this.onClose();
    });
    addEventListener("beforeunload", (event) => this.isEditing && event.preventDefault());

    const draft = keptRuleDraft();
    if (draft) {
      this.#begin(draft);
      fill(this.#list, h("p", "muted", "This text is not saved yet."));
    }
  }

  /** Whether there is unsaved text. */
  get isEditing() {
    // A text area has its own kind of line end.
    return !this.#form.hidden && this.#area.value !== this.#saved.replace(/\r\n?/g, "\n");
  }

  /** Opens the user's rules, with this one added. */
  async open(added = "") {
    if (this.#form.hidden) {
      const { text } = await call("rules", {});
      this.#begin({ from: text, to: text });
    }
    if (!this.#area.value.includes(added)) this.#area.value = `${this.#area.value.trimEnd()}\n\n${added}\n`.trimStart();
    this.#keep();
    this.#area.focus();
    await this.#check();
  }

  /** @param {string} rule */
  async pin(rule) {
    const wasOpen = !this.#form.hidden;
    await this.open(rule);
    if (!wasOpen) await this.save();
  }

  /** @param {PinMode} mode */
  async save(mode = "saveUnlessWarned") {
    // A second press would meet what the first has saved, and take it for another's change.
    if (this.#isSaving) return;
    this.#isSaving = true;
    const to = this.#area.value;
    const { faults, newer } = await this.#ask(to, mode);
    this.#isSaving = false;
    if (newer !== undefined) return this.#merge(newer);
    if (faults.length > 0) {
      this.#drawFaults(faults, to);
      return this.#point(faults[0]);
    }
    this.#saved = to;
    if (this.isEditing) this.#keep();
    else this.#close();
  }

  /**
   * Says, while the editor is closed, what is wrong with the saved rules.
   * @param {Fault[]} faults
   */
  showSaved(faults) {
    this.#followDisk();
    // A button that is drawn again loses the focus.
    if (this.#drawn === JSON.stringify(faults)) return;
    this.#drawn = JSON.stringify(faults);
    const errors = faults.filter((fault) => !fault.isWarning);
    const verdict = errors.length
      ? h("p", "warning", `Your saved rules are not in use, as they have ${counted(errors.length, "fault")}.`)
      : h("p", "muted", `Your saved rules are in use, with ${counted(faults.length, "warning")}.`);
    const buttons = faults.slice(0, MAX_SAVED_FAULTS).map((fault, at) => faultButton(fault, () => this.#openAt(at)));
    fill(this.#ofSaved, faults.length > 0 && verdict, buttons);
  }

  /** @param {number} at the position of a fault among those of the saved rules */
  async #openAt(at) {
    try {
      await this.open();
      this.#list.querySelectorAll("button")[at]?.click();
    } catch (error) {
      this.#drawn = "";
      fill(this.#ofSaved, h("p", "warning", messageOf(error)));
    }
  }

  /** @param {RuleDraft} draft */
  #begin({ from, to }) {
    this.#saved = from;
    this.#area.value = to;
    this.#drawFaults([], to);
    this.#form.hidden = false;
    this.#ofSaved.hidden = true;
  }

  #close() {
    this.#form.hidden = true;
    this.#ofSaved.hidden = false;
    this.#keep();
    this.onClose();
  }

  #keep() {
    keepRuleDraft(this.isEditing ? { from: this.#saved, to: this.#area.value } : null);
  }

  #onInput() {
    this.#keep();
    // Only warnings that were seen can be overruled.
    this.#anyway.hidden = true;
    clearTimeout(this.#recheck);
    if (this.#list.hasChildNodes()) this.#recheck = setTimeout(() => this.#check(), RECHECK_MS);
  }

  async #check() {
    const text = this.#area.value;
    const { faults } = await this.#ask(text, "check");
    if (text === this.#area.value) this.#drawFaults(faults, text);
  }

  /** @param {string} to @param {PinMode} mode @returns {Promise<{ faults: Fault[], newer?: string }>} */
  #ask(to, mode) {
    return call("pin", { from: this.#saved, to, mode }).catch((error) => ({ faults: [{ message: messageOf(error) }] }));
  }

  /** Renaming a label rewrites the rules, and an open editor that is untouched must not keep the old ones. */
  async #followDisk() {
    const isUntouched = () => !this.#form.hidden && !this.isEditing;
    if (!isUntouched()) return;
    const { text } = await call("rules", {}).catch(() => ({ text: this.#saved }));
    if (isUntouched() && text !== this.#saved) this.#begin({ from: text, to: text });
  }

  /** @param {string} newer the text on disk, which has changed since the edit started */
  #merge(newer) {
    const own = this.#area.value;
    const isNew = (/** @type {string} */ part) => !own.includes(part.trim()) && !this.#saved.includes(part.trim());
    this.#area.value = [own.trimEnd(), ...newer.split("\n\n").filter(isNew)].join("\n\n");
    this.#saved = newer;
    this.#keep();
    const message = "The rules were changed elsewhere. What is new there is added here: check it and save again.";
    clearTimeout(this.#recheck);
    this.#drawFaults([{ message }], own);
    this.#area.focus();
  }

  /** @param {Fault[]} faults @param {string} text the one that they were found in */
  #drawFaults(faults, text) {
    const buttons = faults.map((fault) => faultButton(fault, () => this.#point(fault), markedLine(fault, text)));
    fill(this.#list, buttons);
    this.#anyway.hidden = !this.isEditing || faults.length === 0 || faults.some((fault) => !fault.isWarning);
  }

  /** @param {Fault} fault */
  #point({ span }) {
    if (span) {
      // Chromium scrolls only to a caret, and only as the focus comes.
      this.#area.blur();
      this.#area.setSelectionRange(span[0], span[0]);
    }
    this.#area.focus();
    if (span) this.#area.setSelectionRange(...span);
  }
}

/** @param {Fault} fault @param {() => void} action @param {HTMLElement} [line] */
function faultButton(fault, action, line) {
  const place = fault.line !== undefined && h("b", "", `${fault.isWarning ? "Warning, line" : "Line"} ${fault.line}: `);
  return button(fault.isWarning ? "fault mild" : "fault", action, place, fault.message, line);
}

/** @param {Fault} fault @param {string} text */
function markedLine({ span }, text) {
  if (!span) return undefined;
  const [before, after] = [text.slice(0, span[0]).split("\n"), text.slice(span[1]).split("\n")];
  return h("pre", "", before.at(-1), h("mark", "", text.slice(...span) || " "), after[0]);
}

/** @returns {RuleDraft | null} */
function keptRuleDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(RULE_DRAFT_KEY) ?? "null");
  } catch {
    return null;
  }
}

/** Keeps a draft for as long as the tab is open. @param {RuleDraft | null} draft */
function keepRuleDraft(draft) {
  try {
    sessionStorage.setItem(RULE_DRAFT_KEY, JSON.stringify(draft));
  } catch {
    // Where a browser refuses to store it, the question before leaving still guards the text.
  }
}
