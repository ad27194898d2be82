// The rules that the user writes or pins.

import { call, messageOf } from "./client.mjs";
import { button, byId, fill, h } from "./dom.mjs";

export class Editor {
  #form = byId("editor", "form");
  #area = byId("pinned", "textarea");
  /** The text on disk that the edit started from. */
  #saved = "";

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.onClose = onClose;
    this.#form.addEventListener("submit", (event) => (event.preventDefault(), this.save()));
    byId("cancel", "button").addEventListener("click", () => this.#close());
    this.#area.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.save();
      if (event.key === "Escape") this.onClose();
    });
  }

  /** Opens the user's rules, with this one added. */
  async open(added = "") {
    if (this.#form.hidden) {
      this.#saved = this.#area.value = (await call("rules", {})).text;
      fill(byId("faults"));
      this.#form.hidden = false;
    }
    if (!this.#area.value.includes(added)) this.#area.value = `${this.#area.value.trimEnd()}\n\n${added}\n`.trimStart();
    this.#area.focus();
  }

  /** @param {string} rule */
  async pin(rule) {
    const isEditing = !this.#form.hidden;
    await this.open(rule);
    if (!isEditing) await this.save();
  }

  async save() {
    const to = this.#area.value;
    const { faults, newer } = await call("pin", { from: this.#saved, to }).catch((error) => ({
      faults: /** @type {Fault[]} */ ([{ message: messageOf(error) }]),
      newer: undefined,
    }));
    if (newer !== undefined) {
      const theirs = newer
        .split("\n\n")
        .filter((part) => !to.includes(part.trim()) && !this.#saved.includes(part.trim()));
      this.#saved = newer;
      this.#area.value = [to.trimEnd(), ...theirs].join("\n\n");
      faults.push({
        message: "The rules were changed elsewhere. What is new there is added here: check it and save again.",
      });
    }
    if (faults.length === 0) return this.#close();
    fill(
      byId("faults"),
      faults.map((fault) => this.#fault(fault, to)),
    );
    this.#point(faults[0]);
  }

  /** @param {Fault} fault @param {string} text */
  #fault(fault, text) {
    const [start, end] = fault.span ?? [0, 0];
    const [before, after] = [text.slice(0, start).split("\n"), text.slice(end).split("\n")];
    const line = fault.span && h("pre", "", before.at(-1), h("mark", "", text.slice(start, end) || " "), after[0]);
    const place = fault.span && h("b", "", `Line ${before.length}: `);
    return button("fault", () => this.#point(fault), place, fault.message, line);
  }

  /** @param {Fault} fault */
  #point(fault) {
    this.#area.focus();
    if (fault.span) this.#area.setSelectionRange(...fault.span);
  }

  #close() {
    this.#form.hidden = true;
    this.onClose();
  }
}
