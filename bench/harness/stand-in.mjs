// The shop's API, and a scripted model.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { orderOf, ordersIn, REFUND_TOOLS, replyAbout } from "./shop.mjs";

let promptBytes = 0;
let replies = 0;
let delays = {};

/** Calls `get_order` for all the orders that the visitor named, in one round, and answers once it has seen them all. */
function decide(said, results, toolNames) {
  const ids = ordersIn(JSON.stringify(said));
  if (toolNames.includes("refund_order")) return refund(ids, results, toolNames);
  const seen = ordersIn(JSON.stringify(results.filter((result) => JSON.stringify(result).includes("Shipped"))));
  const wanted = ids.filter((id) => !seen.includes(id));
  if (wanted.length === 0) return { words: replyAbout(ids) };
  if (!toolNames.includes("get_order")) return { words: ["I have no tool for that."] };
  return { name: "get_order", calls: wanted.map(argumentsFor) };
}

const argumentsFor = (id) => ['{"', "order_id", '":"', id, '"}'];

/** A model that is offered the parcel has to check the policy itself: it reads the order, then the parcel. */
function refund(ids, results, toolNames) {
  const steps = toolNames.includes("get_parcel") ? REFUND_TOOLS : REFUND_TOOLS.slice(-1);
  const name = steps[results.length]?.name;
  return name ? { name, calls: ids.map(argumentsFor) } : { words: replyAbout(ids) };
}

/** Sends the pieces of an answer. Words come at the model's pace, and calls at once, which favours the peers. */
async function sendAll(pieces, areWords, send) {
  for (const piece of pieces) {
    send(piece);
    if (areWords && delays.tokenMs) await sleep(delays.tokenMs);
  }
}

async function complete({ messages, tools = [] }, response) {
  const head = { id: `chatcmpl-${replies++}`, object: "chat.completion.chunk", created: 1, model: "stand-in" };
  const send = (rest) => response.write(`data: ${JSON.stringify({ ...head, ...rest })}\n\n`);
  const saidBy = (role) => messages.filter((message) => message.role === role);
  const { words, name, calls } = decide(
    saidBy("user"),
    saidBy("tool"),
    tools.map((tool) => tool.function.name),
  );
  const deltas =
    words?.map((content) => ({ content })) ??
    calls.flatMap((args, index) => {
      const call = {
        index,
        id: `call_${replies}_${index}`,
        type: "function",
        function: { name, arguments: "" },
      };
      return [call, ...args.map((part) => ({ index, function: { arguments: part } }))].map((one) => ({
        tool_calls: [one],
      }));
    });
  const sendDelta = (delta) => send({ choices: [{ index: 0, delta, finish_reason: null }] });
  sendDelta({ role: "assistant", content: "" });
  await sendAll(deltas, words, sendDelta);
  send({ choices: [{ index: 0, delta: {}, finish_reason: words ? "stop" : "tool_calls" }] });
  send({
    choices: [],
    usage: { prompt_tokens: 100, completion_tokens: deltas.length, total_tokens: 100 + deltas.length },
  });
  response.end("data: [DONE]\n\n");
}

/** The same on OpenAI's Responses protocol. */
async function respond({ input, tools = [] }, response) {
  const send = (type, rest) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`);
  const { words, name, calls } = decide(
    input.filter(({ role }) => role === "user"),
    input.filter(({ type }) => type === "function_call_output"),
    tools.map(({ name }) => name),
  );
  const head = { id: `resp_${replies++}`, created_at: 1, model: "stand-in" };
  const answers = words
    ? [
        [
          words,
          {
            type: "message",
            role: "assistant",
            content: [{ type: "output_text", text: words.join(""), annotations: [] }],
          },
        ],
      ]
    : calls.map((args, index) => [
        args,
        { type: "function_call", call_id: `call_${replies}_${index}`, name, arguments: args.join("") },
      ]);
  const output = [];
  send("response.created", { response: head });
  for (const [output_index, [pieces, fields]] of answers.entries()) {
    const item = { id: `item_${head.id}_${output_index}`, status: "completed", ...fields };
    const type = `response.${words ? "output_text" : "function_call_arguments"}.delta`;
    send("response.output_item.added", { output_index, item });
    await sendAll(pieces, words, (delta) => send(type, { output_index, item_id: item.id, delta }));
    send("response.output_item.done", { output_index, item });
    output.push(item);
  }
  const usage = { input_tokens: 100, output_tokens: 100, total_tokens: 200 };
  send("response.completed", { response: { ...head, status: "completed", output, usage } });
  response.end();
}

const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
  const body = request.url.startsWith("/v1") && (await text(request));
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
