import { mapValues } from "./rounds.mjs";

const FILES = {
  Splicebox: "splicebox",
  "@openai/agents": "openai-agents",
  "AI SDK": "ai-sdk",
  LangChain: "langchain",
  floor: "floor",
};

/** Every subject that can hold a turn. `fastPath: false` makes Splicebox, and the floor, ask the model first. */
export const agents = (settings) => mapValues(FILES, (file) => ({ file, work: "turn", settings }));
