// Each provider's streaming protocol, written from its API reference, and a stand-in server that speaks it.
import { onTestFinished } from "vitest";
import { createTransport } from "../../src/egress/transport.js";
import { createModel } from "../../src/models/index.js";
import { startApi } from "../support/api.js";
import { RULES } from "./vendor-rules.js";

const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const named = (value) => `event: ${value.type}\n${data(value)}`;
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

/** Chat completions. `thinking(signature)` is the delta with a dialect's reasoning, and `usageIn` its last chunk. */
function chatWire({
  thinking,
  signCall,
  callId = (index) => `call_${index}`,
  usageIn = (usage) => ({ usage }),
  ...rest
}) {
  return {
    path: "/v1/chat/completions",
    key: (headers) => headers.authorization?.replace("Bearer ", ""),
    error: (message) => ({ error: { message, type: "invalid_request_error" } }),
    declared: (body) => body.tools.map((tool) => tool.function.parameters),
    calls: (body) =>
      body.messages.flatMap((message) => message.tool_calls ?? []).map((call) => JSON.parse(call.function.arguments)),
    frames({ words = [], call, calls = call ? [call] : [], signature, full, filtered }) {
      const chunk = (delta, finish_reason = null, more = {}) =>
        data({ id: "c", choices: [{ index: 0, delta, finish_reason }], ...more });
      const body = [chunk({ role: "assistant", content: "" })];
      if (signature && thinking) body.push(chunk(thinking(signature)));
      body.push(...words.map((content) => chunk({ content })));
      for (const [index, call] of calls.entries()) {
        const first = { index, id: callId(index + 1), type: "function", function: { name: call.name } };
        body.push(
          chunk({ tool_calls: [{ ...first, ...(index === 0 && signature && signCall?.(signature)) }] }),
          ...halves(call.arguments).map((part) => chunk({ tool_calls: [{ index, function: { arguments: part } }] })),
        );
      }
      const reason = filtered ? "content_filter" : full ? "length" : calls.length > 0 ? "tool_calls" : "stop";
      const usage = usageIn({ prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 });
      return [body, [chunk({}, reason, usage), "data: [DONE]\n\n"]];
    },
    ...rest,
  };
}

const RESPONSES = {
  model: "gpt-5-mini",
  path: "/v1/responses",
  key: (headers) => headers.authorization.replace("Bearer ", ""),
  error: (message) => ({ error: { message, type: "invalid_request_error", param: null, code: null } }),
  declared: (body) => body.tools.map((tool) => tool.parameters),
  calls: (body) => body.input.filter((item) => item.type === "function_call").map((item) => JSON.parse(item.arguments)),
  frames({ words = [], call, calls = call ? [call] : [], signature, full, filtered, phase }) {
    const events = [{ type: "response.created", response: { id: "resp_1", created_at: 1, model: "gpt-5-mini" } }];
    const item = (start, deltas, end) => {
      const output_index = events.length;
      events.push(
        { type: "response.output_item.added", output_index, item: start },
        ...deltas.map((delta) => ({ ...delta, output_index, item_id: start.id })),
        { type: "response.output_item.done", output_index, item: { ...start, ...end, status: "completed" } },
      );
    };
    if (signature) item({ type: "reasoning", id: "rs_1", summary: [] }, [], { encrypted_content: signature });
    if (words.length > 0)
      item(
        { type: "message", id: "msg_1", phase },
        words.map((delta) => ({ type: "response.output_text.delta", delta })),
      );
    for (const [index, call] of calls.entries()) {
      const deltas = halves(call.arguments).map((delta) => ({
        type: "response.function_call_arguments.delta",
        delta,
      }));
      item(
        {
          type: "function_call",
          id: `fc_${index + 1}`,
          call_id: `call_${index + 1}`,
          name: call.name,
          arguments: "",
        },
        deltas,
        {
          arguments: call.arguments,
        },
      );
    }
    const response = {
      usage: { input_tokens: 11, output_tokens: 7 },
      incomplete_details: full || filtered ? { reason: full ? "max_output_tokens" : "content_filter" } : null,
    };
    return [
      events.map(named),
      [named({ type: full || filtered ? "response.incomplete" : "response.completed", response })],
    ];
  },
};

/**
 * `frames({ words, call: { name, arguments }, signature, full })` gives `[body, ending]`, both lists of events.
 * `calls` in place of `call` is a round of several.
 * `full` ends at the output limit, and `filtered` at a content filter.
 * `declared(body)` and `calls(body)` read a request's tools and past calls.
 */
export const WIRES = {
  "openai-compatible": chatWire({
    model: "llama3.2",
    // llama.cpp's answer when its template refuses a prompt.
    refusalStatus: 500,
    signCall: (thought_signature) => ({ extra_content: { google: { thought_signature } } }),
  }),
  deepseek: chatWire({ model: "deepseek-v4-flash", thinking: (reasoning_content) => ({ reasoning_content }) }),
  groq: chatWire({
    model: "openai/gpt-oss-120b",
    thinking: (reasoning) => ({ reasoning }),
    usageIn: (usage) => ({ x_groq: { usage } }),
  }),
  mistral: chatWire({
    model: "magistral-medium-latest",
    refusalStatus: 422,
    error: (message) => ({ object: "error", message, type: "invalid_request_error", param: null, code: null }),
    callId: (index) => `D681PevK${index}`,
    thinking: (text) => ({ content: [{ type: "thinking", thinking: [{ type: "text", text }] }] }),
  }),
  openrouter: chatWire({
    model: "anthropic/claude-sonnet-5.5",
    error: (message) => ({
      error: { message: "Provider returned error", metadata: { raw: JSON.stringify({ error: { message } }) } },
    }),
    thinking: (signature) => ({
      reasoning_details: [{ type: "reasoning.text", text: atob(signature), signature, format: "anthropic-claude-v1" }],
    }),
  }),
  openai: RESPONSES,
  azure: { ...RESPONSES, model: "support", key: (headers) => headers["api-key"] },
  anthropic: {
    model: "claude-haiku-4-5",
    path: "/v1/messages",
    key: (headers) => headers["x-api-key"],
    error: (message) => ({ type: "error", error: { type: "api_error", message } }),
    declared: (body) => body.tools.map((tool) => tool.input_schema),
    calls: (body) =>
      body.messages
        .flatMap((message) => message.content)
        .filter((part) => part.type === "tool_use")
        .map((part) => part.input),
    frames({ words = [], call, calls = call ? [call] : [], signature, full, filtered }) {
      const events = [
        { type: "message_start", message: { id: "msg_1", role: "assistant", usage: { input_tokens: 11 } } },
        { type: "ping" },
      ];
      const block = (content_block, deltas) => {
        const index = events.filter(({ type }) => type === "content_block_start").length;
        events.push(
          { type: "content_block_start", index, content_block },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        );
      };
      if (signature)
        block({ type: "thinking", thinking: "" }, [
          { type: "thinking_delta", thinking: "A lookup." },
          { type: "signature_delta", signature },
        ]);
      if (words.length > 0)
        block(
          { type: "text", text: "" },
          words.map((text) => ({ type: "text_delta", text })),
        );
      for (const [index, call] of calls.entries())
        block(
          { type: "tool_use", id: `toolu_${index + 1}`, name: call.name, input: {} },
          halves(call.arguments).map((partial_json) => ({ type: "input_json_delta", partial_json })),
        );
      const delta = {
        stop_reason: filtered ? "refusal" : full ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
      };
      return [
        events.map(named),
        [named({ type: "message_delta", delta, usage: { output_tokens: 7 } }), named({ type: "message_stop" })],
      ];
    },
  },
  gemini: {
    model: "gemini-3-flash-preview",
    path: "/v1/models/gemini-3-flash-preview:streamGenerateContent?alt=sse",
    key: (headers) => headers["x-goog-api-key"],
    error: (message) => ({ error: { code: 400, message, status: "INVALID_ARGUMENT" } }),
    declared: (body) => body.tools[0].functionDeclarations.map((tool) => tool.parameters),
    calls: (body) =>
      body.contents
        .flatMap((content) => content.parts)
        .flatMap((part) => (part.functionCall ? [part.functionCall.args] : [])),
    frames({ words = [], call, calls = call ? [call] : [], signature, full, filtered }) {
      const parts = words.map((text) => ({ text }));
      let finishReason = filtered ? "SAFETY" : full ? "MAX_TOKENS" : "STOP";
      try {
        for (const [index, call] of calls.entries())
          parts.push({
            functionCall: { name: call.name, args: JSON.parse(call.arguments || "{}") },
            thoughtSignature: index === 0 ? signature : undefined,
          });
      } catch {
        // Gemini parses the model's arguments itself, and reports its failure as the reason for stopping.
        finishReason = "MALFORMED_FUNCTION_CALL";
      }
      const ending = {
        candidates: [{ finishReason }],
        usageMetadata: { promptTokenCount: 11, candidatesTokenCount: 7 },
      };
      return [
        parts.map((part) => data({ candidates: [{ content: { role: "model", parts: [part] } }] })),
        [data(ending)],
      ];
    },
  },
};

export const PROVIDERS = Object.keys(WIRES);
export const KEY = "sk-test-0123456789";

/**
 * Answers each request with the next step, and with the last one from then on. A step is what `frames` takes, with
 * `end: "cut" | "reset" | "hang"` to leave out the ending; or `{ status, headers, message | json }`; or `{ raw }`.
 * A request that breaks one of the vendor's rules is refused, and the reason is kept in `refusals`.
 */
export async function startProvider(provider, ...steps) {
  const wire = WIRES[provider];
  const responses = [];
  const [refusals, signed] = [[], []];
  const api = await startApi(({ index, url, body: text }, response) => {
    responses.push(response);
    const request = JSON.parse(text);
    const checked = provider === "gemini" ? { ...request, model: url.split("/").at(-1) } : request;
    const refusal = RULES[provider].map((rule) => rule(checked, signed)).find(Boolean);
    if (refusal) {
      refusals.push(refusal);
      return { status: wire.refusalStatus ?? 400, json: wire.error(refusal) };
    }
    const step = steps[Math.min(index, steps.length - 1)];
    if (step.status) return { json: wire.error(step.message ?? "No."), ...step };
    if (step.signature) signed.push({ signature: step.signature, request });
    response.writeHead(200, { "content-type": "text/event-stream" });
    const [body, ending] = step.raw ? [step.raw, []] : wire.frames(step);
    if (step.end === "reset") response.write(body.join(""), () => response.socket.destroySoon());
    else if (step.end === "hang") response.write(body.join(""));
    else response.end([...body, ...(step.end === "cut" ? [] : ending)].join(""));
  });
  const config = { provider, model: wire.model, apiKey: KEY, baseUrl: `${api.origin}/v1` };
  const usage = [{ inputTokens: 11, outputTokens: 7 }];
  return { ...api, wire, config, responses, refusals, usage, sent: (index) => JSON.parse(api.requests.at(index).body) };
}

export const getOrder = {
  name: "get_order",
  description: "Look up an order.",
  parameters: { type: "object", properties: { order_id: { type: "string", "x-in": "path" } }, required: ["order_id"] },
};

export const PROMPT = {
  system: "You work for a plant shop.",
  messages: [{ role: "user", content: "Where is ORD-1?" }],
  tools: [getOrder],
  maxOutputTokens: 300,
};

/** A model on a stand-in, with a clock to move by hand. `ask(changes)` gives all events for the usual prompt. */
export function connect(server, settings = {}) {
  const transport = createTransport({ allow: [server.host] });
  onTestFinished(() => transport.close());
  const clock = { now: Date.parse("2030-01-01T00:00:00Z") };
  const model = createModel({ ...server.config, ...settings }, transport, () => clock.now);
  async function ask(changes, signal = new AbortController().signal) {
    const events = [];
    for await (const event of model.stream({ ...PROMPT, ...changes }, signal)) events.push(event);
    return events;
  }
  return { ...server, model, clock, ask };
}

export const open = async (provider, ...steps) => connect(await startProvider(provider, ...steps));
