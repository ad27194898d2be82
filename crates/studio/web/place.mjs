// The reader's place, which lives in the address, so that reload, Back and Forward keep it.

import { h, set } from "./dom.mjs";

/** @type {(keyof Place)[]} */
const PLACE_FIELDS = ["view", "at", "block", "rule", "concept", "value", "truth"];

/** @param {Place} place */
export function addressOf(place) {
  const given = PLACE_FIELDS.filter((field) => place[field] !== undefined);
  return `#${new URLSearchParams(given.map((field) => [field, String(place[field])]))}`;
}

/** @param {string} address @returns {Place} */
function placeAt(address) {
  const fields = new URLSearchParams(address.slice(1));
  return Object.fromEntries(PLACE_FIELDS.flatMap((field) => (fields.has(field) ? [[field, fields.get(field)]] : [])));
}

/**
 * @param {string} classes
 * @param {Place} place
 * @param {(import("./dom.mjs").Child | import("./dom.mjs").Child[])[]} children
 */
export function linkTo(classes, place, ...children) {
  return set(h("a", classes, ...children), { href: addressOf(place) });
}

/** Follows the links within the document, and the browser's history. */
export class Journey {
  place = placeAt(location.hash);
  #onArrival;

  /** @param {(isByLink: boolean) => void} onArrival */
  constructor(onArrival) {
    this.#onArrival = onArrival;
    addEventListener("popstate", () => {
      this.place = placeAt(location.hash);
      onArrival(false);
    });
    addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(placeAt(link.getAttribute("href") ?? ""));
    });
  }

  /** A step that Back undoes. @param {Place} place */
  go(place) {
    if (addressOf(place) !== addressOf(this.place)) history.pushState(null, "", addressOf(place));
    this.place = place;
    this.#onArrival(true);
  }

  /** A small step, such as to the next block, which takes the place of the last. @param {Place} changes */
  shift(changes) {
    this.place = { ...this.place, ...changes };
    this.#rewrite(history.state);
    this.#onArrival(false);
  }

  /** How far the view was scrolled when the reader was last at this step. @returns {number | undefined} */
  get scroll() {
    return history.state?.scroll;
  }

  set scroll(scroll) {
    this.#rewrite({ scroll });
  }

  /** @param {unknown} state */
  #rewrite(state) {
    try {
      history.replaceState(state, "", addressOf(this.place));
    } catch {
      // Browsers refuse as many changes as a key that is held down makes. The address catches up at the next.
    }
  }
}
