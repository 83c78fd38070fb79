import { agents, timeTurns } from "../harness/agents.mjs";

const TURNS = { noTool: "First word of a turn with no tool", unclearLookup: "First word of an unclear lookup" };
const goal = { text: "at most 5% slower", met: ({ ours, peer }) => ours <= peer * 1.05 };

/** The agent has a tool that writes, as most do, so the reply check also looks for a false claim of a change. */
export async function measure(standIn) {
  const lines = [];
  for (const [message, work] of Object.entries(TURNS)) {
    const subjects = agents({ ...standIn.urls, message, withWrite: true });
    subjects.floor.settings = { ...subjects.floor.settings, fastPath: false };
    const medians = await timeTurns(standIn, subjects);
    lines.push({ work, unit: "ms", figures: medians("firstWordMs"), goal });
  }
  return lines;
}
