import { interleave, mapValues } from "./rounds.mjs";

const FILES = {
  Splicebox: "splicebox",
  "@openai/agents": "openai-agents",
  "AI SDK": "ai-sdk",
  LangChain: "langchain",
  floor: "floor",
};

/** Every subject that can hold a turn. `fastPath: false` makes Splicebox, and the floor, ask the model first. */
export const agents = (settings) => mapValues(FILES, (file) => ({ file, work: "turn", settings }));

/** Times turns against a model that takes 400 ms and an API that takes 50, once the subjects are as warm as in a server. */
export async function timeTurns(standIn, subjects) {
  const medians = await interleave(subjects, {
    warmUp: 100,
    afterWarmUp: () => standIn.delay(50, 400),
    rounds: 5,
    count: 1,
  });
  await standIn.delay(0, 0);
  return medians;
}
