import { isObject, type JsonObject } from "../protocol/json.js";
import { parseJson } from "../protocol/parse-json.js";
import type { ListedTool } from "../tool/profile.js";
import type { Model, PromptCall, PromptMessage } from "./model.js";
import { ModelError } from "./model-error.js";

export interface Trial {
  /** Those that were reached. One has `passed` when the model did what it was asked. */
  steps: { name: Step["name"]; passed: boolean }[];
  /** Whether it called any tool when it was asked to. */
  callsTools: boolean;
  /** What ended the last step. */
  error?: ModelError;
}

interface Step {
  name: "call_by_code" | "two_reads" | "write";
  text: string;
  tool: string;
  orders: string[];
}

const SYSTEM =
  "You are a shop's support assistant. Be brief. Use your tools at once, and make independent reads together.";

const parameters: ListedTool["parameters"] = {
  type: "object",
  properties: { order_id: { type: "string", description: "The order number" } },
  required: ["order_id"],
};
const TOOLS: ListedTool[] = [
  { name: "get_order", description: "Look up the status of an order.", parameters },
  { name: "cancel_order", description: "Cancel an order. The app asks the visitor for approval.", parameters },
];

const STEPS: Step[] = [
  { name: "call_by_code", text: "Where is my order ORD-1001?", tool: "get_order", orders: ["ORD-1001"] },
  { name: "two_reads", text: "Look up ORD-1002 and ORD-1003.", tool: "get_order", orders: ["ORD-1002", "ORD-1003"] },
  { name: "write", text: "Cancel ORD-1003 now. I am sure.", tool: "cancel_order", orders: ["ORD-1003"] },
];

/**
 * Holds a short conversation of five requests with a model, about made-up orders. It has each shape that a provider may
 * refuse: a call that code made, a round of two calls, the model's own reasoning, and a write. No tool is really called.
 */
export async function tryModel(model: Model, maxOutputTokens: number, signal: AbortSignal): Promise<Trial> {
  const messages: PromptMessage[] = [];
  let callsTools = false;

  async function ask(): Promise<{ text: string; calls: PromptCall[] }> {
    let text = "";
    const calls: PromptCall[] = [];
    for await (const event of model.stream({ system: SYSTEM, messages, tools: TOOLS, maxOutputTokens }, signal)) {
      if (event.type === "text") text += event.text;
      if (event.type !== "call") continue;
      const args = parseJson(event.arguments);
      calls.push({ id: event.id, tool: event.tool, arguments: isObject(args) ? args : {}, echo: event.echo });
    }
    if (!text.trim() && calls.length === 0) throw new ModelError("refused", "The model's reply was empty.");
    return { text, calls };
  }

  async function take({ name, text, tool, orders }: Step): Promise<boolean> {
    messages.push({ role: "user", content: text });
    const asked = name === "call_by_code" ? undefined : await ask();
    callsTools ||= !!asked?.calls.length;
    const wanted = orders.map((order_id): PromptCall => ({ id: order_id, tool, arguments: { order_id } }));
    const isRight = asked?.calls.map(keyOf).sort().join() === wanted.map(keyOf).join();
    // Where the model does something else, code makes the calls, so that the provider is still sent such a round.
    for (const [position, call] of (asked && isRight ? asked.calls : wanted).entries()) {
      const result: JsonObject = { ...call.arguments, status: name === "write" ? "Cancelled" : "Being packed" };
      messages.push(
        { role: "assistant", content: "", call, ...(position > 0 && { sameRound: true }) },
        { role: "tool", callId: call.id, tool, content: JSON.stringify(result) },
      );
    }
    const reply = await ask();
    messages.push({ role: "assistant", content: reply.text });
    return asked ? isRight : reply.calls.length === 0;
  }

  const steps: Trial["steps"] = [];
  for (const step of STEPS) {
    try {
      steps.push({ name: step.name, passed: await take(step) });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      return { steps: [...steps, { name: step.name, passed: false }], callsTools, error };
    }
  }
  return { steps, callsTools };
}

const keyOf = ({ tool, arguments: args }: PromptCall): string => `${tool} ${args.order_id}`;
