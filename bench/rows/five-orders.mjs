import { agents, timeTurns } from "../harness/agents.mjs";

export async function measure(standIn) {
  const medians = await timeTurns(standIn, agents({ ...standIn.urls, message: "fiveOrders", connections: 5 }));
  return [
    {
      work: "First word when a message names five orders",
      unit: "ms",
      figures: medians("firstWordMs"),
      goal: { text: "within 10% of the floor", met: ({ ours, floor }) => ours <= floor * 1.1 },
    },
  ];
}
