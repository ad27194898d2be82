// Whom the studio answers.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { notes, studio } from "./support.mjs";

test("a change needs the studio's own host, origin and token", async (context) => {
  const folder = notes();
  const server = await studio(folder);
  context.after(server.kill);
  const { port, origin, search } = new URL(server.address);
  /** @type {(path: string, headers: Record<string, string>) => Promise<number | undefined>} */
  const status = (path, headers) =>
    new Promise((resolve, reject) => {
      const options = { method: "POST", headers: { "content-type": "application/json", ...headers } };
      const change = { page: "notes.csv#n0", changes: [{ block: 0, from: "?", to: "heading" }] };
      request(origin + path, options, (response) => resolve(response.resume().statusCode))
        .on("error", reject)
        .end(JSON.stringify(change));
    });
  const path = `/api/change${search}`;
  assert.equal(await status("/api/change", {}), 403);
  assert.equal(await status(`${path.slice(0, -1)}x`, {}), 403);
  assert.equal(await status(path, { host: `other.example:${port}` }), 403);
  assert.equal(await status(path, { origin: "http://other.example" }), 403);
  assert.equal(await status(path, { origin: "null" }), 403);
  assert.equal((await fetch(`${origin}/`)).status, 403);
  assert.ok(!existsSync(join(folder, "indubi-labels.json")));
  assert.equal(await status(path, { origin }), 200);
  assert.ok(existsSync(join(folder, "indubi-labels.json")));
});
