// The shop's API, and a scripted model on the chat completions protocol.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { orderOf, replyAbout } from "./shop.mjs";

let promptBytes = 0;
let replies = 0;
let delays = {};

/** Calls `get_order` for the last order that the visitor named, and answers once it has seen that order's status. */
function deltasFor({ messages, tools }) {
  const saidBy = (role) => JSON.stringify(messages.filter((message) => message.role === role));
  const id = saidBy("user")
    .match(/ORD-\d+/g)
    ?.at(-1);
  if (!id || saidBy("tool").includes("Shipped")) return replyAbout(id).map((content) => ({ content }));
  if (!tools?.some((tool) => tool.function.name === "get_order")) return [{ content: "I have no tool for that." }];
  return [
    {
      tool_calls: [
        { index: 0, id: `call_${replies}`, type: "function", function: { name: "get_order", arguments: "" } },
      ],
    },
    ...['{"', "order_id", '":"', id, '"}'].map((part) => ({
      tool_calls: [{ index: 0, function: { arguments: part } }],
    })),
  ];
}

function complete(body, response) {
  promptBytes += Buffer.byteLength(body);
  const head = { id: `chatcmpl-${replies++}`, object: "chat.completion.chunk", created: 1, model: "stand-in" };
  const send = (rest) => response.write(`data: ${JSON.stringify({ ...head, ...rest })}\n\n`);
  const deltas = deltasFor(JSON.parse(body));
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const delta of [{ role: "assistant", content: "" }, ...deltas])
    send({ choices: [{ index: 0, delta, finish_reason: null }] });
  send({ choices: [{ index: 0, delta: {}, finish_reason: deltas[0].tool_calls ? "tool_calls" : "stop" }] });
  send({
    choices: [],
    usage: { prompt_tokens: 100, completion_tokens: deltas.length, total_tokens: 100 + deltas.length },
  });
  response.end("data: [DONE]\n\n");
}

/** The reply to a clear lookup, on OpenAI's Responses protocol. */
function respond(body, response) {
  const send = (type, rest) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`);
  const item = { type: "message", id: `msg_${replies++}` };
  const id = JSON.parse(body)
    .input.at(-1)
    .output.match(/ORD-\d+/)[0];
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("response.created", { response: { id: "resp_1", created_at: 1, model: "stand-in" } });
  send("response.output_item.added", { output_index: 0, item });
  for (const delta of replyAbout(id)) send("response.output_text.delta", { output_index: 0, item_id: item.id, delta });
  send("response.output_item.done", { output_index: 0, item });
  send("response.completed", { response: { usage: { input_tokens: 100, output_tokens: 100 } } });
  response.end();
}

const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
  const body = request.method === "POST" && (await text(request));
  const delay = body ? delays.modelMs : delays.apiMs;
  if (delay) await sleep(delay);
  if (body) return (request.url.endsWith("/responses") ? respond : complete)(body, response);
  response.setHeader("content-type", "application/json").end(JSON.stringify(orderOf(request.url.split("/").at(-1))));
});
const listening = once(server.listen(0, "127.0.0.1"), "listening");

process.on("message", async (message) => {
  delays = message.delays ?? delays;
  await listening;
  process.send({ origin: `http://127.0.0.1:${server.address().port}`, promptBytes });
  promptBytes = 0;
});
process.on("disconnect", () => process.exit());
