// How a label looks, wherever it stands.

import { h } from "./dom.mjs";

/** The key of each label, by its position. */
export const KEYS = "123456789abcdefghijklmnopqrstuvwxyz";
/** A decision that is less certain is marked. */
const DOUBTFUL = 0.75;
/** How many colours common.css has, and in how many ways each is hatched. */
const COLOURS = 8;
const HATCHINGS = 3;

/**
 * The classes that give a label its colour and, once the colours repeat, its hatching.
 * @param {string[]} labels
 * @param {string} label
 */
export function tone(labels, label) {
  const at = labels.indexOf(label);
  // The list may have empty places, which keep the colours of the labels after them.
  if (!label || at < 0) return "tone-none";
  return `tone-${at % COLOURS} hatch-${Math.floor(at / COLOURS) % HATCHINGS}`;
}

/**
 * A name that wraps between its parts, as in "MainZone#Text", rather than within one.
 * @param {string} name
 */
function wrappingName(name) {
  const parts = name.split(/(?<=[#:_./])|(?<=\p{Ll})(?=\p{Lu})/u);
  const breakable = parts.flatMap((part, at) => [at > 0 && h("wbr"), part]);
  return h("span", "name", h("bdi", "", breakable));
}

/**
 * A label as it is shown everywhere: its key on its colour, and its name.
 * @param {string[]} labels
 * @param {string} label
 */
export function chip(labels, label) {
  const key = label ? (KEYS[labels.indexOf(label)] ?? "") : "0";
  return h("span", `chip ${tone(labels, label)}`, h("span", "swatch", key), wrappingName(label || "no label"));
}

/** @param {string} name */
export function classChip(name) {
  return h("span", "chip class", wrappingName(name || "no class"));
}

/** @param {Why} why */
export function doubtOf(why) {
  return why.certainty < DOUBTFUL ? why.certainty : undefined;
}

/** @param {Mark} mark */
export function markClasses(mark) {
  const flags = [mark.label && "labelled", mark.isSuggested && "suggested", mark.truth !== undefined && "wrong"];
  return [...flags, mark.doubt !== undefined && "doubtful"].filter(Boolean).join(" ");
}
