// The export dialog: the labelled files, or the text as `indubi export` writes it.

import { call, messageOf } from "./client.mjs";
import { byId, counted, fill, h, set } from "./dom.mjs";

/** The choice for a label that is left out. No role is called so. */
const LEFT_OUT = "-";

export function setUpExport() {
  byId("export-options", "form").addEventListener("input", drawExportOptions);
  byId("export-start").addEventListener("click", runExport);
}

export async function openExport() {
  const { folder, roles, labels } = await call("formats", {});
  const chosen = new Map(roleLists().map((list) => [list.name, list.value]));
  const row = (/** @type {[string, string | null]} */ [label, usual]) => {
    const byName = new Option(usual ? `${usual}, by its name` : "as it comes", "");
    const list = h("select", "", byName, new Option("left out", LEFT_OUT), ...roles.map((it) => new Option(it, it)));
    set(list, { name: label }).value = chosen.get(label) ?? "";
    return h("label", "", h("bdi", "title", label), list);
  };
  fill(byId("export-folder"), folder);
  fill(byId("roles"), Object.entries(labels).map(row));
  drawExportOptions();
  byId("export-dialog", "dialog").showModal();
}

function roleLists() {
  return [...byId("roles").querySelectorAll("select")];
}

function drawExportOptions() {
  const format = byId("export-format", "select").value;
  byId("document-options").hidden = !format;
  byId("row-option").hidden = format !== "table";
  byId("role-options").hidden = roleLists().length === 0;
  fill(byId("exported"));
}

/** @returns {Documents | undefined} */
function documentOptions() {
  const format = byId("export-format", "select").value;
  if (!format) return undefined;
  const given = roleLists().filter((list) => list.value && list.value !== LEFT_OUT);
  return {
    format,
    isOneFile: byId("export-files", "select").value === "one",
    hasRowForPage: byId("export-rows", "select").value === "page",
    dropped: roleLists().flatMap((list) => (list.value === LEFT_OUT ? list.name : [])),
    roles: Object.fromEntries(given.map((list) => [list.name, list.value])),
  };
}

async function runExport() {
  const [result, start, documents] = [byId("exported"), byId("export-start", "button"), documentOptions()];
  if (start.ariaDisabled === "true") return;
  start.ariaDisabled = "true";
  fill(result, h("p", "muted", "Exporting…"));
  try {
    const exported = await call("export", { byRules: byId("by-rules", "input").checked, documents });
    const problems = exported.problems.map((problem) => h("p", "warning", problem));
    fill(result, exportSummary(exported, documents !== undefined), problems);
  } catch (error) {
    fill(result, h("p", "warning", messageOf(error)));
  }
  start.ariaDisabled = "false";
}

/** @param {Exported} exported @param {boolean} areDocuments */
function exportSummary({ model, place, files, pages, labelled, leftOut }, areDocuments) {
  const saved = `Saved ${counted(files, "file")}${model ? " and model.rules" : ""}.`;
  const all = counted(pages, "page");
  const contents = areDocuments ? [`${all} in `, h("code", "", place)] : `Of ${all} in them, ${labelled} with labels.`;
  const without = Object.entries(leftOut).map(([label, count]) => `${count} “${label}”`);
  return [
    h("p", "advice stop", saved),
    files > 0 && h("p", "", contents),
    without.length > 0 && h("p", "muted", `Left out of the text: ${without.join(", ")}. The role “body” keeps one.`),
  ];
}
