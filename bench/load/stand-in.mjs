// A slow API and a slow scripted model. Of the API, /parcels never answers.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { orderOf, replyAbout } from "../harness/shop.mjs";

const API_MS = 200;
const FIRST_TOKEN_MS = 400;
const BURSTS = 5;
const BURST_MS = 40;
const TOOL_BY_WORD = { cancel: "cancel_order", quote: "request_quote", parcel: "track_parcel", status: "get_order" };

const cancelled = new Set();
let repeatedWrites = 0;

function deltasFor({ messages }) {
  const at = messages.findLastIndex(({ role }) => role === "user");
  const asked = JSON.stringify(messages[at]);
  const results = JSON.stringify(messages.slice(at).filter(({ role }) => role === "tool"));
  const name = TOOL_BY_WORD[asked.match(/cancel|quote|parcel|status/)];
  const [order_id] = asked.match(/ORD-\d+/) ?? [];
  if (!name || results !== "[]") {
    const words = replyAbout(results.match(/Shipped|Cancelled|Quoted/) ?? []);
    return words.map((content) => ({ content }));
  }
  const call = { name, arguments: JSON.stringify({ order_id }) };
  return [{ tool_calls: [{ index: 0, id: `call_${at}`, type: "function", function: call }] }];
}

async function complete(request, response) {
  const deltas = deltasFor(await json(request));
  const chunk = (delta, finish_reason, usage) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }], usage })}\n\n`;
  const finish = deltas[0].tool_calls ? "tool_calls" : "stop";
  const usage = { prompt_tokens: 500, completion_tokens: deltas.length };
  await sleep(FIRST_TOKEN_MS);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const size = Math.ceil(deltas.length / BURSTS); deltas.length > 0; await sleep(BURST_MS))
    response.write(deltas.splice(0, size).reduce((text, delta) => text + chunk(delta), ""));
  response.end(`${chunk({}, finish, usage)}data: [DONE]\n\n`);
}

const ANSWERS = {
  orders: orderOf,
  cancellations(id) {
    if (cancelled.has(id)) repeatedWrites++;
    cancelled.add(id);
    return { id, status: "Cancelled" };
  },
  quotes: (id) => ({ id, state: "working" }),
  jobs: (id) => ({ id, state: "ready", status: "Quoted" }),
};

const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
  const [, kind, id] = request.url.split("/");
  if (kind === "v1") return complete(request, response).catch(() => response.destroy());
  if (kind === "parcels") return;
  await sleep(API_MS);
  response.setHeader("content-type", "application/json").end(JSON.stringify(ANSWERS[kind](id)));
});
const listening = once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");

process.on("message", async () => {
  await listening;
  process.send({ origin: `http://127.0.0.1:${server.address().port}`, writes: cancelled.size, repeatedWrites });
});
process.on("disconnect", () => process.exit());
