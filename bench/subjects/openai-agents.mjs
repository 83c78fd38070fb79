import { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } from "@openai/agents";
import { peerTools } from "../harness/peer-tools.mjs";
import { INSTRUCTIONS } from "../harness/shop.mjs";

setTracingDisabled(true);

export function turn(settings) {
  const listener = {};
  const useResponses = settings.provider === "openai";
  const modelProvider = new OpenAIProvider({ baseURL: settings.modelUrl, apiKey: "unused", useResponses });
  const runner = new Runner({ modelProvider, tracingDisabled: true });
  const tools = peerTools(settings, listener).map(({ name, description, schema, run }) =>
    tool({ name, description, parameters: schema, execute: run }),
  );
  const agent = new Agent({ name: "Support", model: "stand-in", instructions: INSTRUCTIONS, tools });
  return async (text, { onText, ...hooks }) => {
    Object.assign(listener, hooks);
    for await (const { data } of await runner.run(agent, text, { stream: true })) {
      if (data?.type === "output_text_delta") onText(data.delta);
    }
  };
}
