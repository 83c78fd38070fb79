import assert from "node:assert/strict";
import { send } from "./client.mjs";
import { lookup } from "./inputs.mjs";

export async function measure({ size, timer, openShop }) {
  const { server, key, api, tools, ask, start, say } = await openShop({ tools: 1 });
  const [http, mcp, widget] = ["HTTP API", "MCP", "Widget"].map((through) => timer(through, server.meter));
  const lookUp = async (number) => assert.match((await say(await start(), lookup(number))).text, /Shipped/);
  async function rpc(method, params) {
    const accept = "application/json, text/event-stream";
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json", accept };
    return (await send("POST", `${server.url}/mcp`, headers, { jsonrpc: "2.0", id: 1, method, params })).body.text();
  }
  const save = (number) => api("PATCH", "/tools/get_order", { timeout_ms: 9000 + number });
  const call = { name: "get_order", arguments: { order_id: "ORD-1" } };
  await lookUp(0);
  await rpc("tools/list");

  await http("Importing all the tools", 1, () => api("POST", "/imports/tools", { tools: tools.slice(1) }));
  await http("Saving one tool", 5, save);
  await http("Saving one, and the next turn", 5, (number) => save(100 + number).then(() => lookUp(number)));
  await http("Listing the tools", 5, () => api("GET", "/tools"));
  await http("Advice on one tool", 3, () => api("GET", "/tools/get_order/lint"));
  await http("A call", 30, async () =>
    assert.ok((await api("POST", "/tools/get_order/call", { arguments: call.arguments })).ok),
  );
  await mcp("Listing the tools", 5, async () => assert.match(await rpc("tools/list"), /get_order/));
  await mcp("A call", 30, async () => assert.match(await rpc("tools/call", call), /Shipped/));
  await widget("A first turn with all the tools", 30, async (number) =>
    assert.match((await ask(lookup(number))).text, /Shipped/),
  );

  const long = await start();
  for (let number = 5; number < size.messages / 2; number++) await say(long, lookup(number));
  await http("A turn at the end of a long conversation", 5, (number) => say(long, lookup(number)));
  await http("Reading its messages", 5, () => api("GET", `/conversations/${long}/messages?limit=200`));
}
