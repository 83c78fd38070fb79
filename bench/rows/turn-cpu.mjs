import { agents } from "../harness/agents.mjs";
import { timesBetter } from "../harness/goals.mjs";
import { interleave, mapValues } from "../harness/rounds.mjs";

export async function measure(standIn) {
  const settings = { ...standIn.urls, message: "clearLookup" };
  const slow = agents({ ...settings, fastPath: false });
  const hosted = agents({ ...settings, provider: "openai" }).Splicebox;
  const subjects = { ...agents(settings), hosted, slowSplicebox: slow.Splicebox, slowFloor: slow.floor };
  const medians = await interleave(subjects, { warmUp: 250, rounds: 9, count: 30 });
  const { hosted: hostedMs, slowSplicebox, slowFloor, ...figures } = mapValues(medians("cpuUs"), (us) => us / 1000);
  const line = { unit: "ms", goal: timesBetter(2) };
  return [
    { ...line, work: "CPU for a turn: one call, 100 tokens", figures },
    {
      ...line,
      work: "CPU for that turn, fast path off",
      figures: { ...figures, Splicebox: slowSplicebox, floor: slowFloor },
    },
    {
      ...line,
      work: "CPU for that turn, on OpenAI's Responses API",
      figures: { ...figures, Splicebox: hostedMs },
    },
  ];
}
