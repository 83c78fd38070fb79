import { agents, timeTurns } from "../harness/agents.mjs";
import { timesBetter } from "../harness/goals.mjs";
import { mapValues } from "../harness/rounds.mjs";

export async function measure(standIn) {
  const { floor, ...subjects } = agents({ ...standIn.urls, refunds: true });
  const medians = await timeTurns(
    standIn,
    mapValues(subjects, (subject) => ({ ...subject, work: "refund" })),
  );
  return [
    {
      work: "The approval for a write that needs two records checked",
      unit: "ms",
      figures: medians("approvalMs"),
      goal: timesBetter(2.3),
    },
    { work: "First word after the yes", unit: "ms", figures: medians("firstWordMs"), goal: timesBetter(2.5) },
  ];
}
