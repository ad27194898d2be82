// The labelling page: how it starts, and how all its parts are drawn.

import { call } from "./client.mjs";
import { setUpCollection } from "./collection.mjs";
import { editor, listen } from "./commands.mjs";
import { byId } from "./dom.mjs";
import { setUpExport } from "./exporting.mjs";
import { drawNames } from "./names.mjs";
import { drawProgress, drawRules } from "./panels.mjs";
import { enqueue, isIdle, isPageStale, refresh, session } from "./session.mjs";
import { drawSelection, drawStage, sheet } from "./stage.mjs";
import { arrive } from "./travel.mjs";

/** How often the server is asked while it learns, and after how many of those it is asked anyway. */
const TICK_MS = 100;
const QUIET_TICKS = 20;

session.draw = () => {
  const { state, page } = session;
  drawNames();
  drawProgress();
  drawSelection();
  drawStage();
  drawRules({
    pin: (rule) => enqueue(() => editor.pin(rule.text)),
    edit: (rule) => enqueue(() => editor.open(rule.pinned ? "" : rule.text)),
    point: drawSelection,
  });
  editor.showSaved(state.faults);
  byId("first-steps").hidden = page.rules.length > 0 || state.tasks.label.done > 0 || session.task !== "label";
};

session.drawSelection = () => {
  drawSelection();
  sheet.reveal();
};

async function start() {
  session.state = await call("state", {});
  await arrive();
  listen();
  setUpCollection();
  setUpExport();
  addEventListener("popstate", () => {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    enqueue(arrive);
  });
  sheet.host.focus();
  let ticks = 0;
  const isDue = () => session.state.learning || isPageStale() || ++ticks % QUIET_TICKS === 0;
  setInterval(() => isIdle() && isDue() && enqueue(refresh), TICK_MS);
}

enqueue(start);
