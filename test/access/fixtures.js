import { expect } from "vitest";
import { fencedNetwork, hookUp, settled } from "../content/content.js";
import { leaveWithTeam } from "../conversations/refunds.js";
import { eventually } from "../conversations/shop.js";
import { addMember, PASSWORD, setUp } from "../support/members.js";
import { startTestServer } from "../support/server.js";

/** In the content of everything that the first workspace holds, and in nothing that is sent later. */
export const PRIVATE = "zq7private";

const HOW = "Add it to test/access/fixtures.js.";

/** Name look-ups and connections are the test's own: nothing but its loopback servers can be reached. */
function startFencedServer(kind) {
  const ports = new Set();
  const { lookup, dial } = fencedNetwork().runtime;
  const limits = { tests_per_minute: 10_000 };
  const runtime = { lookup, dial: async (addresses, port) => dial(ports.has(port) ? addresses : [], port) };
  return startTestServer(kind, { limits, runtime }).then((server) => ({ ...server, ports }));
}

/** A server whose first workspace has one of everything, and every operation of its OpenAPI document with a sound request. */
export async function furnishedServer(kind) {
  const server = await startFencedServer(kind);
  const made = async (method, path, body) => {
    const reply = await server.request(method, path, body);
    expect(reply.status, `${method} ${path}: ${reply.text}`).toBeLessThan(300);
    return reply;
  };
  const idOf = async (path, body) => (await made("POST", path, body)).body.id;

  const owner = await setUp(server, `${PRIVATE}@example.com`);
  const hook = await hookUp(server);
  const [{ url: shop }] = (await made("GET", "/tools")).body.data;
  for (const url of [hook.url, shop]) server.ports.add(Number(new URL(url).port));
  const { origin } = new URL(shop);
  await hook.fire();
  const delivery = await eventually(async () => {
    const [sent] = await hook.deliveries();
    expect(sent.status).toBe("delivered");
    return sent;
  });

  const tool = { name: "spare", description: "Show the plan.", url: `${origin}/plan` };
  const screen = { name: "spare", routes: ["/plan"] };
  const event = { name: "plan_shown", description: "A plan was shown." };
  const secret = { value: "a value", hosts: ["shop.example"] };
  await made("POST", "/tools", { ...tool, description: PRIVATE });
  await made("POST", "/screens", { ...screen, text: PRIVATE });
  await made("POST", "/events", { ...event, description: PRIVATE });
  await made("PUT", "/secrets/SPARE", { ...secret, hosts: [`${PRIVATE}.example`] });
  await made("PATCH", "/workspace", { issuer: PRIVATE });
  const source = await settled(
    server,
    await made("POST", "/knowledge", { kind: "text", name: "Plan", text: `The plan is ${PRIVATE}.` }),
  );
  const meta = { app_secret: "app-secret", verify_token: "verify", access_token: "access", api_url: origin };
  const channels = {
    email: {
      address: "help@shop.example",
      smtp_host: "mail.shop.example",
      webhook_secret: "sixteen-characters-or-more",
    },
    instagram: { ...meta, account_id: "1" },
    voice: { account_sid: `AC${"0".repeat(32)}`, auth_token: "0".repeat(32), api_url: origin },
    whatsapp: { ...meta, phone_number_id: "1" },
  };
  for (const [channel, settings] of Object.entries(channels))
    await made("PUT", `/channels/${channel}`, {
      ...settings,
      ...("account_id" in settings && { account_id: PRIVATE }),
    });
  const conversation = await idOf("/conversations", {
    playground: true,
    channel: "instagram",
    visitor: { id: "visitor-1", name: PRIVATE },
  });
  await made("POST", `/conversations/${conversation}/messages`, { text: PRIVATE });
  const { db } = server.services.store;
  const ofMessage = { conversation_id: conversation, message_id: "msg_1" };
  const file = { name: JSON.stringify(PRIVATE), source: JSON.stringify(hook.url) };
  const sent = { seq: 2, status: "sent", parts_sent: 1, attempts: 1, due_at: 0, updated_at: 0 };
  await db
    .insertInto("attachments")
    .values({ id: "att_1", ...ofMessage, ...file })
    .execute();
  await db
    .insertInto("sends")
    .values({ id: "send_1", ...ofMessage, ...sent })
    .execute();
  const turn = await db.selectFrom("turns").select("id").where("conversation_id", "=", conversation).executeTakeFirst();

  /** By the path segment before the parameter. */
  const ids = {
    agents: await idOf("/agents", { name: PRIVATE }),
    attachments: "att_1",
    conversations: conversation,
    deliveries: delivery.id,
    events: event.name,
    invitations: await idOf("/invitations", { email: `${PRIVATE}@example.org`, role: "viewer" }),
    keys: await idOf("/keys", { name: PRIVATE, role: "viewer" }),
    knowledge: source.id,
    members: (await addMember(owner, `${PRIVATE}@example.net`, "viewer")).id,
    revisions: "1",
    screens: "spare",
    secrets: "SPARE",
    sends: "send_1",
    "team-requests": await leaveWithTeam(server, origin, { opening: { playground: true, visitor: { id: PRIVATE } } }),
    templates: "lookup",
    tools: "spare",
    turns: turn.id,
    visitors: "visitor-1",
    webhooks: hook.id,
  };
  // Calls are counted in batches. The last one must not arrive while a test compares rows.
  const counted = db.selectFrom("call_counts").select("tool").where("code", "=", "needs_team");
  await eventually(() => counted.executeTakeFirstOrThrow());
  const person = { email: "bo@example.com", password: PASSWORD };
  /** For the operations that `{}` does not satisfy. */
  const bodies = {
    "POST /agents": { name: "second" },
    ...Object.fromEntries(Object.entries(channels).map(([channel, body]) => [`PUT /channels/${channel}`, body])),
    "POST /conversations/{id}/messages": { text: "Hello" },
    "POST /conversations/{id}/replies": { text: "Hello" },
    "POST /drafts/card": { card: { title: "name" }, sample: { name: "Fern" } },
    "POST /drafts/lint": { tool },
    "POST /drafts/test": { tool },
    "POST /events": { ...event, name: "second_event" },
    "PUT /events/{name}": event,
    "POST /imports/curl": { command: "curl https://shop.example/plan" },
    "POST /imports/tools": { tools: [{ ...tool, name: "imported" }] },
    "POST /invitations": { email: person.email, role: "viewer" },
    "POST /join": { token: "inv_unknown" },
    "POST /join/preview": { token: "inv_unknown" },
    "POST /keys": { name: "Second", role: "viewer" },
    "POST /knowledge": { kind: "text", name: "Hours", text: "We open at nine." },
    "POST /knowledge/search": { text: "plan" },
    "PATCH /me": { name: "Bo" },
    "PUT /me/password": { current_password: "a guess", password: PASSWORD },
    "POST /screens": { ...screen, name: "second" },
    "PUT /screens/{name}": screen,
    "POST /secrets": { ...secret, name: "SECOND" },
    "PUT /secrets/{name}": secret,
    "POST /session": person,
    "POST /setup": { ...person, token: "set_unknown", name: "Bo" },
    "POST /templates/{name}": { variables: {} },
    "POST /tools": { ...tool, name: "second" },
    "PUT /tools/{name}": tool,
    "POST /tools/{name}/duplicate": { name: "copy" },
    "POST /tools/{name}/resume": { job: "job-1" },
    "POST /webhooks": { url: hook.url },
    "POST /workspaces": { name: "Second" },
  };
  const queries = {
    "POST /knowledge/files": { name: "hours.txt", replace: "true" },
    "DELETE /workspace": { name: "Not its name" },
  };

  const document = (await made("GET", "/openapi.json")).body;
  const operations = Object.entries(document.paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([verb, described]) => {
      const method = verb.toUpperCase();
      const name = `${method} ${template}`;
      const schema = described.requestBody?.content["application/json"]?.schema;
      const parameters = described.parameters.filter((parameter) => parameter.in === "query");
      if (schema?.required?.length && !bodies[name]) throw new Error(`${name} needs a sound body. ${HOW}`);
      if (parameters.some(({ required }) => required) && !queries[name])
        throw new Error(`${name} needs a query. ${HOW}`);
      const segments = template.split("/").map((segment, index, all) => {
        if (segment.startsWith("{") && !ids[all[index - 1]]) throw new Error(`${name} needs a real ${segment}. ${HOW}`);
        return segment.startsWith("{") ? ids[all[index - 1]] : segment;
      });
      const body = described.requestBody && (bodies[name] ?? {});
      const needs = described["x-permission"];
      return {
        name,
        method,
        template,
        needs,
        schema,
        parameters,
        path: segments.join("/"),
        query: queries[name],
        body,
      };
    }),
  );
  // What deletes comes last, so that everything else still finds what it names.
  operations.sort((one, other) => (one.method === "DELETE") - (other.method === "DELETE"));
  return { server, owner, operations, document };
}

/** Sends an operation. A stream counts as its status and its headers. */
export async function send({ url }, { method, path, query = "", body }, headers) {
  const response = await fetch(`${url}/api/v1${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  const type = response.headers.get("content-type");
  const text = type === "text/event-stream" ? await response.body.cancel().then(() => "") : await response.text();
  return { status: response.status, type, text };
}

export const bearer = ({ key }) => ({ authorization: `Bearer ${key}` });
