// Tracing is off, since a subject gets no environment variables.
import { tool } from "@langchain/core/tools";
import { peerTools } from "../harness/peer-tools.mjs";
import { INSTRUCTIONS } from "../harness/shop.mjs";

const toolsFor = (settings, listener) => peerTools(settings, listener).map(({ run, ...fields }) => tool(run, fields));

export function call(settings) {
  const [getOrder] = toolsFor(settings);
  return (id) => getOrder.invoke({ order_id: id });
}

export async function turn(settings) {
  const [{ ChatOpenAI }, { createAgent }] = await Promise.all([import("@langchain/openai"), import("langchain")]);
  const listener = {};
  const model = new ChatOpenAI({ model: "stand-in", apiKey: "unused", configuration: { baseURL: settings.modelUrl } });
  const agent = createAgent({ model, systemPrompt: INSTRUCTIONS, tools: toolsFor(settings, listener) });
  return async (content, { onText, ...hooks }) => {
    Object.assign(listener, hooks);
    const stream = await agent.stream({ messages: [{ role: "user", content }] }, { streamMode: "messages" });
    for await (const [message] of stream) if (message.type === "ai") onText(message.text);
  };
}
