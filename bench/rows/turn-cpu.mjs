import { agents } from "../harness/agents.mjs";
import { timesBetter } from "../harness/goals.mjs";
import { interleave, mapValues } from "../harness/rounds.mjs";

export async function measure(standIn) {
  const settings = { ...standIn.urls, message: "clearLookup" };
  const slow = agents({ ...settings, fastPath: false });
  const hosted = agents({ ...settings, provider: "openai" });
  const subjects = {
    ...agents(settings),
    slow: slow.Splicebox,
    slowFloor: slow.floor,
    hosted: hosted.Splicebox,
    hostedPeer: hosted["@openai/agents"],
  };
  const medians = await interleave(subjects, { warmUp: 400, rounds: 9, count: 30 });
  const ms = mapValues(medians("cpuUs"), (us) => us / 1000);
  const peers = { "@openai/agents": ms["@openai/agents"], "AI SDK": ms["AI SDK"], LangChain: ms.LangChain };
  return Object.entries({
    "CPU for a turn: one call, 100 tokens": { Splicebox: ms.Splicebox, floor: ms.floor, ...peers },
    "CPU for that turn, fast path off": { Splicebox: ms.slow, floor: ms.slowFloor, ...peers },
    "CPU for that turn, on OpenAI's Responses API": { Splicebox: ms.hosted, "@openai/agents": ms.hostedPeer },
  }).map(([work, figures]) => ({ work, unit: "ms", figures, goal: timesBetter(1.5) }));
}
