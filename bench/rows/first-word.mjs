import { agents, timeTurns } from "../harness/agents.mjs";
import { timesBetter } from "../harness/goals.mjs";

export async function measure(standIn) {
  const settings = { ...standIn.urls, message: "clearLookup" };
  const medians = await timeTurns(standIn, agents(settings));
  return [
    {
      work: "First word of a clear lookup",
      unit: "ms",
      figures: medians("firstWordMs"),
      goal: { text: "within 5% of the floor", met: ({ ours, floor }) => ours <= floor * 1.05 },
    },
    {
      work: "Card of a clear lookup (for peers, the tool's result)",
      unit: "ms",
      figures: medians("resultMs"),
      goal: timesBetter(8),
    },
  ];
}
