import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { splicebox } from "../cli/splicebox.js";
import { startTestServer } from "../support/server.js";
import { emptyStore } from "../support/stores.js";
import { CANCEL, converse, LOOK_UP, openShop, PERSON, SCAN } from "./shop.js";

test("a saved conversation passes `splicebox check`, and fails once a tool is broken", async () => {
  const server = await startTestServer();
  const answer = ({ url }) => {
    if (url.includes("ORD-1111")) return { status: 404, json: {} };
    return { json: url === "/scans" ? { status: "complete", grade: "B" } : { orders: [{ status: "shipped" }] } };
  };
  const shop = await openShop(server, answer, {
    get_order: { response_path: "orders.0", card: undefined, scope: "screen", screens: ["orders"] },
  });
  const chat = await converse(server, { playground: true, channel: "email", visitor: { email: "ada@example.com" } });
  const say = (text) => chat.say(text, { screen: "orders" });
  const odd = `Hello {{there}}: $\{HOME} #1`;
  for (const text of [LOOK_UP, odd, "What is the status of order ORD-1111?", SCAN]) await say(text);
  await chat.approve(await say(CANCEL), { screen: "orders" });
  for (const text of ["Please cancel an order", PERSON, "Anybody?"]) await say(text);

  const { file, text } = (await server.request("GET", `${chat.path}/check`)).body;
  const check = parse(text);
  expect(file).toBe("what-is-the-status-of-order-ord-4821.yaml");
  expect(check).toMatchObject({ as: "ada@example.com", channel: "email", screen: "orders" });
  expect(check.mocks.get_order).toEqual([{ status: 200, body: { orders: [{ status: "shipped" }] } }, { status: 404 }]);
  expect(check.turns.map((turn) => turn.expect)).toMatchObject([
    { call: "get_order", arguments: { order_id: "ORD-4821" } },
    {},
    { call: "get_order", result: "http_error" },
    { call: "run_security_scan" },
    { confirm: "cancel_order", arguments: { order_id: "ORD-7733" } },
    { call: "cancel_order" },
    {},
    { no_call: true },
  ]);

  const { data: cwd } = await emptyStore();
  for (const folder of ["tools", "checks"]) mkdirSync(join(cwd, folder));
  writeFileSync(join(cwd, "splicebox.yaml"), "allow: [127.0.0.1]\n");
  writeFileSync(join(cwd, "checks", file), text);
  const checkWith = (tools) => {
    writeFileSync(join(cwd, "tools", "shop.json"), JSON.stringify(tools));
    return splicebox(["check"], { cwd });
  };
  expect(await checkWith(shop.tools)).toMatchObject({ code: 0, stdout: expect.stringContaining("1 passed") });
  const broken = await checkWith(shop.tools.map((tool) => ({ ...tool, enabled: tool.name !== "cancel_order" })));
  expect(broken.stdout).toContain("Expected a request to approve cancel_order");
});

test("a conversation with no answer, or outside the Playground, gives no check", async () => {
  const server = await startTestServer();
  const codeOf = async (opening) =>
    (await server.request("GET", `${(await converse(server, opening)).path}/check`)).body.code;
  expect([await codeOf({ playground: true }), await codeOf({})]).toEqual(["no_turns", "not_playground"]);
});
