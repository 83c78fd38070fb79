import { onTestFinished } from "vitest";
import { createLog } from "../../src/server/log.js";
import { startServer } from "../../src/server/server.js";
import { createWorkspace, defaultWorkspaceId } from "../../src/workspace/settings/workspace.js";
import { createKey } from "../../src/workspace/team/keys.js";
import { emptyStore } from "./stores.js";

/** `request(method, path, body?, headers?)` on the HTTP API gives `{ status, headers, text, body }`. */
export function apiClient(url, key) {
  return async (method, path, body, headers) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = /json/.test(response.headers.get("content-type"));
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  };
}

/**
 * A server in this process, on a real port and a real store, until the current test ends. It may call loopback only.
 * Pass another's `location` to start on the same data.
 */
export async function startTestServer(kind = "sqlite", { location, runtime, ...options } = {}) {
  location ??= await emptyStore(kind);
  const logs = [];
  let skew = 0;
  const server = await startServer({
    ...location,
    host: "127.0.0.1",
    port: 0,
    log: createLog({ write: (line) => logs.push(line) }),
    runtime: { allow: ["127.0.0.1"], lookup: async () => [], now: () => Date.now() + skew, ...runtime },
    ...options,
  });
  onTestFinished(server.stop);
  const { store } = server.services;

  async function clientFor(role, workspaceId) {
    const { key } = await createKey(store, workspaceId, { name: `${role} key`, role });
    return { key, workspaceId, request: apiClient(server.url, key) };
  }
  const owner = await clientFor("owner", await defaultWorkspaceId(store));
  return {
    ...server,
    ...owner,
    location,
    logs,
    as: (role) => clientFor(role, owner.workspaceId),
    otherWorkspace: async () => clientFor("owner", await createWorkspace(store.db, "Other", store.now())),
    /** Moves the server's clock on, and runs the background work that is then due. */
    async advance(ms) {
      skew += ms;
      await store.scheduler.idle();
      await store.scheduler.sweep();
      await store.scheduler.idle();
    },
  };
}
