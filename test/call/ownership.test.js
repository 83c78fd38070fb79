import { describe, expect, test } from "vitest";
import { ada, resultOf, serve } from "./toolbox.js";

const owner = { path: "buyer.email", equals: "{{visitor.email}}" };
const mine = { id: 1, buyer: { email: "ADA@example.com" } };
const theirs = { id: 2, buyer: { email: "bob@example.com" } };
const asAda = { visitor: ada };

describe("owner", () => {
  test("gives one and the same answer for a stranger's record, an unowned one and none", async () => {
    const replies = [
      { json: { order: theirs } },
      { json: { order: { id: 3 } } },
      { json: {} },
      { status: 404, json: theirs },
    ];
    const results = await Promise.all(
      replies.map((reply) => resultOf({ owner, response_path: "order" }, reply, asAda)),
    );
    expect(new Set(results.map((result) => JSON.stringify({ ...result, durationMs: 0 }))).size).toBe(1);
    expect(results[0].code).toBe("not_found");
  });

  test("leaves no neighbour of a record for the card to reach", async () => {
    const tool = {
      owner,
      response_path: "orders.1",
      card: { title: "orders.1.id", items: { path: "orders", title: "id" } },
    };
    const { card } = await resultOf(tool, { json: { orders: [theirs, mine, theirs] } }, asAda);
    expect(card).toEqual({ title: "1", items: [{ title: "1" }] });
  });

  test("is checked before response_fields drops the path, and is not fooled by look-alike letters", async () => {
    const json = [
      { id: 1, buyer: { email: "kim@example.com" } },
      { id: 2, buyer: { email: "\u212aim@example.com" } },
      null,
    ];
    const { data } = await resultOf(
      { owner, response_fields: ["id"] },
      { json },
      { visitor: { ...ada, email: "kim@example.com" } },
    );
    expect(data).toEqual([{ id: 1 }]);
  });
});

describe("from", () => {
  const from = { tool: "list_orders", path: "id" };
  async function shop(parameter, listed) {
    const tools = [
      { method: "POST", parameters: [{ name: "id", ...parameter }] },
      { name: "list_orders", url: "@/list", owner, channels: ["email"] },
    ];
    const { call, requests } = await serve(tools, ({ method }) => (method === "GET" ? listed : { json: {} }));
    return async (args) => (await call(args, asAda)).code ?? requests.at(-1).url;
  }

  test("lets through only values that the other tool lists for this visitor", async () => {
    const attempt = await shop({ type: "array", from }, { json: [mine, theirs] });
    const outcomes = [await attempt({ id: ["1"] }), await attempt({ id: [1, 2] }), await attempt({ id: [] })];
    expect(outcomes).toEqual(["/?id=1", "other_identity", "other_identity"]);
  });

  test("stops the write when the other tool fails", async () => {
    expect(await (await shop({ from }, { status: 500, body: "" }))({ id: "1" })).toBe("http_error");
  });

  test.each([
    [[mine, theirs, mine], "/?id=1"],
    [[theirs], "not_found"],
    [[mine, { ...mine, id: 5 }], "not_found"],
  ])("with fill needs exactly one value: %j", async (json, outcome) => {
    expect(await (await shop({ from: { ...from, fill: true } }, { json }))({})).toBe(outcome);
  });
});

describe("verified_only", () => {
  const visitor = { ...ada, phone: "+14155550123" };
  const parameters = [{ name: "email" }, { name: "mobileNumber" }, { name: "note" }, { name: "more", type: "object" }];

  test.each([
    [{ email: "*" }, false],
    [{ email: "ada@example.com,bob@example.com" }, false],
    [{ more: { "bob@example.com": 1 } }, false],
    [{ more: { contact: { phone: "0199" } } }, false],
    [{ note: "+1 415 555 0123 or +1 415 555 0199" }, false],
    [{ note: "+1 415 555 01234" }, false],
    [{ note: "bob＠example.com" }, false],
    [{ note: "Write to 'Ada@example.com'." }, true],
    [{ note: "Ring +1 415 555 0123 2 hours before" }, true],
    [{ note: "At 2030-01-15T10:00:00+01:00, order 4155550199" }, true],
    [{ mobileNumber: "(415) 555-0123" }, true],
  ])("%j is let through: %s", async (args, allowed) => {
    const { call } = await serve({ verified_only: true, parameters });
    expect((await call(args, { visitor })).code).toBe(allowed ? undefined : "other_identity");
  });

  test("holds for the owner's test, which passes the other limits", async () => {
    const { toolbox, call } = await serve({ verified_only: true, enabled: false, channels: ["voice"], agent: "sales" });
    expect((await call({}, { channel: "test" })).code).toBe("verification_required");
    expect((await call({}, { channel: "test", visitor })).ok).toBe(true);
    expect(toolbox.survey({ visitor }).withheld).toMatchObject([{ reason: "paused" }]);
  });
});
