import { agents } from "../harness/agents.mjs";
import { interleave } from "../harness/rounds.mjs";
import { timesBetter } from "../harness/table.mjs";

export async function measure(standIn) {
  const settings = { ...standIn.urls({ apiMs: 50, modelMs: 400 }), message: "clearLookup" };
  const medians = await interleave(agents(settings), { warmUp: 5, rounds: 5, count: 1 });
  return [
    {
      work: "First word of a clear lookup",
      unit: "ms",
      figures: medians("firstWordMs"),
      goal: { text: "within 5% of the floor", met: ({ ours, floor }) => ours <= floor * 1.05 },
    },
    { work: "Its card (for peers, the tool's result)", unit: "ms", figures: medians("resultMs"), goal: timesBetter(8) },
  ];
}
