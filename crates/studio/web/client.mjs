// Talking to the studio's server.

/**
 * What is asked and what is answered, for the routes that change something. Each answers with the state too.
 * @typedef {{
 *   change: [{ page: string, changes: Change[], renamed: number }, { overtaken: number, state: State }],
 *   link: [{ page: string, from: Ends[], to: Ends[] }, { overtaken: number, state: State }],
 *   reshape: [{ page: string, edit: Edit }, { ids: string[], state: State }],
 *   restore: [{ page: string }, { state: State }],
 *   name: [{ task: Task, name: string }, { name: string, state: State }],
 *   rename: [{ task: Task, from: string, to: string | null }, { state: State }],
 *   adopt: [{}, { state: State }],
 *   undo: [{}, { step: Step | null, state: State }],
 *   redo: [{}, { step: Step | null, state: State }],
 * }} Actions
 */

/**
 * The same for all routes.
 * @typedef {Actions & {
 *   state: [{}, State],
 *   next: [{ task: Task, skip?: string, inOrder?: boolean }, string | null],
 *   page: [{ page: string }, OpenPage],
 *   picture: [{ page: string }, Picture | null],
 *   browse: [Search, Found],
 *   slips: [{}, Slip[]],
 *   rules: [{}, { text: string, export: string }],
 *   pin: [{ from: string, to: string, mode?: PinMode }, { faults: Fault[], newer?: string }],
 *   formats: [{}, Formats],
 *   export: [{ byRules: boolean, documents?: Documents }, Exported],
 * }} Calls
 */

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} asked
 * @returns {Promise<Calls[Name][1]>}
 */
export async function call(name, asked) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(asked) };
  const response = await fetch(`/api/${name}${location.search}`, request).catch(() => {
    throw new Error("The studio does not answer. Start it again and open its new address: your labels are saved.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
