// Linking blocks. A page's links are one answer: the first change saves all that are shown with it.

import { button, byId, h, set } from "./dom.mjs";
import { endsOf, shownLinks } from "./labelling.mjs";
import { act, refill, reloadPage, save, select, session, tell } from "./session.mjs";

/** How many characters of each end name a link in the list. */
const END_LENGTH = 40;

/** @typedef {Pick<Link, "from" | "to">} Pair */

/** Starts a link at a block, or ends it there. Linking two blocks again parts them. @param {number | undefined} at */
export async function linkAt(at) {
  const from = session.linkStart;
  session.linkStart = from === undefined ? at : undefined;
  select(session.linkStart === undefined ? [] : [session.linkStart]);
  if (from === undefined || at === undefined || at === from) return;
  const [pair, shown] = [{ from, to: at }, shownLinks(session.page)];
  const others = shown.filter((link) => !isSamePair(link, pair));
  await saveLinks(others.length < shown.length ? others : [...shown, pair]);
  selectLink(shownLinks(session.page).find((link) => isSamePair(link, pair)));
  // The arrows go on from here.
  session.selected = [at];
}

/** @param {Pair | undefined} pair */
export function unlink(pair) {
  if (!pair) return tell("Select a link first: click its arrow, or its row on the left.");
  return saveLinks(shownLinks(session.page).filter((link) => !isSamePair(link, pair)));
}

/** @param {Link | undefined} link */
export function selectLink(link) {
  Object.assign(session, { selected: [], selectedLink: link, linkStart: undefined });
  session.drawSelection();
}

/** @param {Pair[]} links @returns {Promise<boolean>} whether they were saved */
export async function saveLinks(links) {
  const { page } = session;
  const given = page.links.filter((link) => link.label === "true");
  const [from, to] = [given, links].map((all) => all.map((link) => endsOf(page, link)));
  const { overtaken } = await save("link", { page: page.name, from, to });
  if (overtaken > 0) tell("The links of this page were changed elsewhere, and those were kept. Check it again.");
  await reloadPage();
  return overtaken === 0;
}

/** @param {Pair} a @param {Pair | undefined} b */
export function isSamePair(a, b) {
  return a.from === b?.from && a.to === b.to;
}

export function drawLinkList() {
  const { page, selectedLink } = session;
  const links = session.task === "link" ? shownLinks(page) : [];
  const end = (/** @type {number} */ at) => page.blocks[at].text.slice(0, END_LENGTH) || page.blocks[at].id;
  const row = (/** @type {Link} */ link) => {
    const classes = `row${isSamePair(link, selectedLink) ? " chosen" : ""}${page.isDone.link ? "" : " suggested"}`;
    const words = [h("bdi", "title", end(link.from)), h("span", "muted", "→"), h("bdi", "title", end(link.to))];
    const remove = button("quiet small", () => act(() => unlink(link)), "✕");
    return h(
      "div",
      "entry",
      button(classes, () => act(() => selectLink(link)), words),
      set(remove, { title: "Remove this link", "aria-label": `Remove the link to ${end(link.to)}` }),
    );
  };
  const shown = [
    page.name,
    page.isDone.link,
    links.map((link) => [endsOf(page, link), isSamePair(link, selectedLink)]),
  ];
  refill(byId("links"), [shown, page.model], () => [links.map(row)]);
}
