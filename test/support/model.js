import { startApi } from "./api.js";

/** What a capable model does in the connection test. */
export const CONNECTION_TEST = [
  { text: "It is being packed." },
  { calls: ["ORD-1002", "ORD-1003"].map((order_id) => ({ tool: "get_order", arguments: { order_id } })) },
  { text: "Both are being packed." },
  { tool: "cancel_order", arguments: { order_id: "ORD-1003" } },
  { text: "It is cancelled." },
];

/**
 * A scripted model behind the OpenAI chat protocol, on loopback. `script` is a function of the request's body and
 * number, or a list of steps whose last one repeats. It does as it is told, whichever tools it was offered. A step has:
 *
 * - `text`: a string, or a list of pieces to stream
 * - `tool` and `arguments` (an object, or raw text), or several of those as `calls`
 * - `status`: an HTTP error instead
 * - `ending`: "reset" breaks the connection after the text, and "hang" leaves it open
 * - `usage`: `[input, output]`, or `null` for none
 */
export async function startModel(script) {
  const prompts = [];
  const api = await startApi(async (request, response) => {
    const body = JSON.parse(request.body);
    prompts.push(body);
    const { index } = request;
    const step = Array.isArray(script) ? (script[index] ?? script.at(-1)) : await script(body, index);
    if (step.status) return { status: step.status, json: { error: { message: "Scripted failure." } } };

    const chunk = (delta, finish_reason = null, more = {}) => {
      const choices = [{ index: 0, delta, finish_reason }];
      return `data: ${JSON.stringify({ id: `chat-${index}`, created: 1, model: body.model, choices, ...more })}\n\n`;
    };
    const text = [step.text ?? []].flat().map((content) => chunk({ role: "assistant", content }));
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (step.ending) {
      response.write(text.join("") || ":\n\n", () => step.ending === "reset" && response.socket.end());
      return;
    }
    const calls = (step.calls ?? (step.tool ? [step] : [])).map(({ tool, arguments: args = {} }, position) => {
      const call = { name: tool, arguments: typeof args === "string" ? args : JSON.stringify(args) };
      return chunk({
        tool_calls: [{ index: position, id: `call-${index}-${position}`, type: "function", function: call }],
      });
    });
    const [prompt_tokens, completion_tokens] = step.usage ?? [10, 5];
    const usage = step.usage === null ? {} : { usage: { prompt_tokens, completion_tokens } };
    response.end(
      [...text, ...calls, chunk({}, calls.length > 0 ? "tool_calls" : "stop", usage), "data: [DONE]\n\n"].join(""),
    );
  });
  return { ...api, prompts, config: { provider: "openai-compatible", baseUrl: `${api.origin}/v1`, model: "scripted" } };
}
