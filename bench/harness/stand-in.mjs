// The shop's API, and a scripted model.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { orderOf, replyAbout } from "./shop.mjs";

let promptBytes = 0;
let replies = 0;
let delays = {};

/** Calls `get_order` for the last order that the visitor named, and answers once it has seen that order's status. */
function decide(said, results, toolNames) {
  const id = JSON.stringify(said)
    .match(/ORD-\d+/g)
    ?.at(-1);
  if (!id || JSON.stringify(results).includes("Shipped")) return { words: replyAbout(id) };
  if (!toolNames.includes("get_order")) return { words: ["I have no tool for that."] };
  return { args: ['{"', "order_id", '":"', id, '"}'] };
}

function complete({ messages, tools = [] }, response) {
  const head = { id: `chatcmpl-${replies++}`, object: "chat.completion.chunk", created: 1, model: "stand-in" };
  const send = (rest) => response.write(`data: ${JSON.stringify({ ...head, ...rest })}\n\n`);
  const saidBy = (role) => messages.filter((message) => message.role === role);
  const { words, args } = decide(
    saidBy("user"),
    saidBy("tool"),
    tools.map((tool) => tool.function.name),
  );
  const call = { index: 0, id: `call_${replies}`, type: "function", function: { name: "get_order", arguments: "" } };
  const deltas = words?.map((content) => ({ content })) ?? [
    { tool_calls: [call] },
    ...args.map((part) => ({ tool_calls: [{ index: 0, function: { arguments: part } }] })),
  ];
  for (const delta of [{ role: "assistant", content: "" }, ...deltas])
    send({ choices: [{ index: 0, delta, finish_reason: null }] });
  send({ choices: [{ index: 0, delta: {}, finish_reason: words ? "stop" : "tool_calls" }] });
  send({
    choices: [],
    usage: { prompt_tokens: 100, completion_tokens: deltas.length, total_tokens: 100 + deltas.length },
  });
  response.end("data: [DONE]\n\n");
}

/** The same on OpenAI's Responses protocol. */
function respond({ input, tools = [] }, response) {
  const send = (type, rest) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`);
  const { words, args } = decide(
    input.filter(({ role }) => role === "user"),
    input.filter(({ type }) => type === "function_call_output"),
    tools.map(({ name }) => name),
  );
  const head = { id: `resp_${replies++}`, created_at: 1, model: "stand-in" };
  const fields = words
    ? { type: "message", role: "assistant", content: [{ type: "output_text", text: words.join(""), annotations: [] }] }
    : { type: "function_call", call_id: `call_${replies}`, name: "get_order", arguments: args.join("") };
  const item = { id: `item_${replies}`, status: "completed", ...fields };
  const usage = { input_tokens: 100, output_tokens: 100, total_tokens: 200 };
  send("response.created", { response: head });
  send("response.output_item.added", { output_index: 0, item });
  for (const delta of words ?? args)
    send(`response.${words ? "output_text" : "function_call_arguments"}.delta`, {
      output_index: 0,
      item_id: item.id,
      delta,
    });
  send("response.output_item.done", { output_index: 0, item });
  send("response.completed", { response: { ...head, status: "completed", output: [item], usage } });
  response.end();
}

const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
  const body = request.method === "POST" && (await text(request));
  const delay = body ? delays.modelMs : delays.apiMs;
  if (delay) await sleep(delay);
  if (body) {
    promptBytes += Buffer.byteLength(body);
    response.writeHead(200, { "content-type": "text/event-stream" });
    return (request.url.endsWith("/responses") ? respond : complete)(JSON.parse(body), response);
  }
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
