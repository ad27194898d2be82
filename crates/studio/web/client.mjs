// Talking to the studio's server.

/**
 * @typedef {{
 *   state: [{}, State],
 *   next: [{ skip?: string }, string | null],
 *   page: [{ page: string }, OpenPage],
 *   picture: [{ page: string }, Picture | null],
 *   change: [{ page: string, changes: Change[] }, { overtaken: number, state: State }],
 *   rules: [{}, { text: string, export: string }],
 *   pin: [{ from: string, to: string, mode?: PinMode }, { faults: Fault[], newer?: string }],
 *   export: [{ byRules: boolean }, { model: string, files: number, problems: string[] }],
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
