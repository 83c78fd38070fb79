import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { stepCountIs, streamText } from "ai";
import { peerTools } from "../harness/peer-tools.mjs";
import { INSTRUCTIONS } from "../harness/shop.mjs";

export function turn(settings) {
  const listener = {};
  const model = createOpenAICompatible({ name: "stand-in", baseURL: settings.modelUrl })("stand-in");
  const tools = Object.fromEntries(
    peerTools(settings, listener).map(({ name, description, schema, run }) => [
      name,
      { description, inputSchema: schema, execute: run },
    ]),
  );
  return async (prompt, { onText, ...hooks }) => {
    Object.assign(listener, hooks);
    const { textStream } = streamText({ model, system: INSTRUCTIONS, prompt, tools, stopWhen: stepCountIs(5) });
    for await (const text of textStream) onText(text);
  };
}
