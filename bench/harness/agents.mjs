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

/**
 * Times turns once the subjects are as warm as in a server. The API takes 50 ms. The model takes 400 ms, and then 15 ms
 * a token, so any words that are held back for a check cost what they would with a real one.
 */
export async function timeTurns(standIn, subjects) {
  const medians = await interleave(subjects, {
    warmUp: 100,
    afterWarmUp: () => standIn.delay(50, 400, 15),
    rounds: 5,
    count: 1,
  });
  await standIn.delay(0, 0);
  return medians;
}
