import { Validator } from "@seriousme/openapi-schema-validator";
import { describe, expect, test } from "vitest";
import { ROLE_PERMISSIONS, ROLES, WORKSPACE_HEADER } from "../../src/api/roles.js";
import { listTables } from "../../src/store/catalog.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { bearer, furnishedServer, PRIVATE, send } from "./fixtures.js";

const OPEN = ["DELETE /session", "GET /setup", "POST /join", "POST /join/preview", "POST /session", "POST /setup"];

/** Anything but a GET that a viewer may ask for. None of it touches what the workspace has set up. */
const FOR_VIEWERS = [
  "DELETE /keys/{id}",
  "DELETE /me",
  "PATCH /me",
  "POST /keys",
  "POST /knowledge/search",
  "PUT /me/password",
];

/** Their parameter is no row's id: another workspace that names it reaches its own thing of that name. */
const NAMED_FREELY = /\/(?:secrets|templates|visitors)\//;

/** Every row that belongs to a workspace. The audit log is left out, as earlier calls are still being added to it. */
async function rowsOf({ services: { store }, workspaceId }) {
  const tables = (await listTables(store.db, store.kind)).filter(
    ({ name, columns }) => columns.includes("workspace_id") && name !== "audit",
  );
  const rows = [await store.db.selectFrom("workspaces").selectAll().where("id", "=", workspaceId).execute()];
  for (const { name } of tables)
    rows.push(await store.db.selectFrom(name).selectAll().where("workspace_id", "=", workspaceId).execute());
  return rows
    .flat()
    .map((row) => JSON.stringify(row))
    .sort();
}

describe.each(STORES)("on %s", (kind) => {
  test("every route refuses no key, a lower role and another workspace's key", async () => {
    const { server, owner, operations } = await furnishedServer(kind);
    const names = (wanted) =>
      operations
        .filter(wanted)
        .map(({ name }) => name)
        .sort();
    expect(names(({ needs }) => !needs)).toEqual(OPEN);
    expect(names(({ needs, method }) => needs === "workspace:read" && method !== "GET")).toEqual(FOR_VIEWERS);

    const guarded = operations.filter(({ needs }) => needs);
    const keys = await Promise.all(ROLES.map(async (role) => ({ role, ...(await server.as(role)) })));
    const stranger = await server.otherWorkspace();
    const before = await rowsOf(server);
    for (const operation of guarded) {
      const { name, template, needs } = operation;
      const refuses = async (who, headers, status) =>
        expect.soft((await send(server, operation, headers)).status, `${name} for ${who}`).toBe(status);
      await refuses("no key", {}, 401);
      await refuses("a made-up key", bearer({ key: `${server.key}x` }), 401);
      for (const key of keys)
        if (!ROLE_PERMISSIONS[key.role].includes(needs)) await refuses(key.role, bearer(key), 403);
      await refuses(
        "a stranger who names the workspace",
        { ...bearer(stranger), [WORKSPACE_HEADER]: server.workspaceId },
        403,
      );
      await refuses(
        "a member who names another",
        { cookie: owner.cookie, [WORKSPACE_HEADER]: stranger.workspaceId },
        403,
      );

      const { status, text } = await send(server, operation, bearer(stranger));
      expect.soft(text, `${name} for a stranger`).not.toMatch(new RegExp(`${PRIVATE}|${server.workspaceId}`));
      // A call that fails is a result, and no HTTP error.
      const found = status !== 404 && !text.includes('"code":"unknown_tool"');
      if (template.includes("{") && !NAMED_FREELY.test(name))
        expect.soft(found, `${name} for a stranger: ${text}`).toBe(false);
    }
    expect(await rowsOf(server)).toEqual(before);

    // A 404 proves nothing unless the same request finds something for its own workspace.
    for (const operation of guarded.filter(({ template }) => template.includes("{"))) {
      const { status, text } = await send(server, operation, bearer(server));
      expect.soft([200, 201, 202, 204, 409, 422], `${operation.name} for its owner: ${text}`).toContain(status);
      expect.soft(text, `${operation.name} for its owner`).not.toContain("unknown_tool");
    }
  }, 180_000);

  test("deleting a workspace needs its name, and leaves nothing of it", async () => {
    const { server, owner } = await furnishedServer(kind);
    const other = await server.otherWorkspace();
    expect((await owner.request("DELETE", "/workspace?name=Other")).status).toBe(422);
    expect((await owner.request("DELETE", "/workspace?name=My+workspace")).status).toBe(204);

    const statuses = [server, owner, other].map(async ({ request }) => (await request("GET", "/me")).status);
    expect(await Promise.all(statuses)).toEqual([401, 401, 200]);
    const { db } = server.services.store;
    for (const { name } of await listTables(db, kind)) {
      expect(JSON.stringify(await db.selectFrom(name).selectAll().execute()), name).not.toContain(PRIVATE);
    }
  });
});

test("the OpenAPI document is valid, its references lead somewhere, and its operations have names of their own", async () => {
  const { body: document, text } = await (await startTestServer()).request("GET", "/openapi.json");
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  for (const [, reference] of text.matchAll(/"\$ref":"([^"]*)"/g)) {
    expect(document.components.schemas).toHaveProperty([reference.replace("#/components/schemas/", "")]);
  }
  expect(text.match(/"pattern":"[^"]*\\p\{/i)?.[0]).toBeUndefined();
  for (const upload of ["/imports/openapi", "/knowledge/files"])
    expect(document.paths[upload].post.requestBody.content).toHaveProperty(["application/octet-stream"]);
  const ids = Object.values(document.paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect(new Set(ids).size).toBe(ids.length);
});
