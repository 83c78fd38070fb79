import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { WORKSPACE_HEADER } from "../../src/api/roles.js";
import { STORES } from "../support/stores.js";
import { furnishedServer, send } from "./fixtures.js";

/** For each route. DRAWS=200 looks harder. */
const DRAWS = Number(process.env.DRAWS ?? 15);

const TEXTS = [
  "a\0b",
  "a\ud800",
  "",
  " ",
  "__proto__",
  "constructor",
  "-1",
  "1e400",
  "9".repeat(30),
  "0.5",
  "%",
  "'\"\\",
  "{{",
  "9_x",
  "x".repeat(5000),
  "9999-99-99T00:00:00Z",
];
const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
/** As JSON text, since some have no JavaScript value. */
const VALUES = [
  ...TEXTS.map((text) => JSON.stringify(text)),
  "null",
  "true",
  "-1",
  "0.5",
  "1e400",
  "9".repeat(30),
  "[]",
  "{}",
  "[null]",
  '["a\\u0000"]',
  '{"__proto__":{"a":1}}',
  '{"a\\u0000":"\\ud800"}',
  nested(60),
];
const BODIES = ["", "{", "null", "[]", "\0", nested(20_000)];
const IDS = ["%00", "%ED%A0%80", "%", "__proto__", "9".repeat(30), "x".repeat(3000)];
/** What is created gets a new name each time, so that a 409 does not hide the rest of the checks. */
let named = 0;
const HOLE = "the value goes here";

/** Each way to put one value somewhere in `sound`: at any field that it has, or that its schema describes. */
function withHoles(schema = {}, sound = undefined, depth = 0) {
  if (depth > 3) return [HOLE];
  const shapes = schema.anyOf ?? schema.oneOf ?? [schema];
  if (Array.isArray(sound) || shapes.some(({ items }) => items)) {
    return [HOLE, ...withHoles(shapes.find(({ items }) => items)?.items, sound?.[0], depth + 1).map((item) => [item])];
  }
  const described = Object.assign({}, ...shapes.map(({ properties }) => properties));
  const fields = Object.keys({ ...described, ...(typeof sound === "object" && sound) });
  return [
    HOLE,
    ...fields.flatMap((field) =>
      withHoles(described[field], sound?.[field], depth + 1).map((value) => ({ ...sound, [field]: value })),
    ),
  ];
}

/** A NUL at every place, since it is what the two databases disagree on most, and other values by lot. */
function pairs(places, values) {
  if (places.length === 0) return [];
  const drawn = fc.sample(fc.tuple(fc.constantFrom(...places), fc.constantFrom(...values)), {
    numRuns: DRAWS,
    unbiased: true,
  });
  return [...places.map((place) => [place, values[0]]), ...drawn];
}

function* spoiled({ template, path, parameters, query, schema, body }) {
  for (const [index, segment] of template.split("/").entries()) {
    if (segment.startsWith("{")) for (const id of IDS) yield { path: path.split("/").with(index, id).join("/") };
  }
  for (const [{ name }, text] of pairs(parameters, TEXTS)) yield { query: { ...query, [name]: text } };
  if (!body) return;
  for (const text of BODIES) yield { body: text };
  for (const [shape, value] of pairs(schema ? withHoles(schema, body).slice(1) : [], VALUES))
    yield {
      body: JSON.stringify(shape)
        .replace(`"${HOLE}"`, () => value)
        .replace('"name":"second', `$&_${++named}`),
    };
}

describe.each(STORES)("on %s", (kind) => {
  test("no malformed id, query or body gets anything but an answer or a problem document", async () => {
    const { server, owner, operations } = await furnishedServer(kind);
    const headers = { cookie: owner.cookie, [WORKSPACE_HEADER]: server.workspaceId };
    const faults = [];
    for (const operation of operations) {
      // A name drawn for the workspace must not later confirm its deletion.
      if (operation.name === "DELETE /workspace") await server.request("PATCH", "/workspace", { name: "Kept" });
      for (const change of spoiled(operation)) {
        const { status, type, text } = await send(server, { ...operation, ...change }, headers);
        const signedOut = status === 401 && operation.needs;
        if (status >= 500 || signedOut || (status >= 400 && type !== "application/problem+json")) {
          const cause = server.logs.findLast((line) => line.includes("request failed")) ?? text;
          faults.push(
            `${operation.name} ${JSON.stringify(change).slice(0, 200)} gave ${status}: ${cause.slice(0, 500)}`,
          );
        }
      }
    }
    expect(faults.slice(0, 20)).toEqual([]);
  }, 300_000);
});
