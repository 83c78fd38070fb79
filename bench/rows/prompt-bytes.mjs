import { agents } from "../harness/agents.mjs";
import { timesBetter } from "../harness/goals.mjs";
import { startSubject } from "../harness/processes.mjs";

const TURNS = { clearLookup: "a clear lookup", unclearLookup: "an unclear lookup" };

export async function measure(standIn) {
  const lines = [];
  for (const [message, turn] of Object.entries(TURNS)) {
    const { floor: _, ...subjects } = agents({ ...standIn.urls, message, tools: 100 });
    const figures = {};
    for (const [label, description] of Object.entries(subjects)) {
      const subject = await startSubject(description);
      await standIn.promptBytes();
      await subject.run(1).finally(subject.stop);
      figures[label] = (await standIn.promptBytes()) / 1000;
    }
    lines.push({ work: `Prompt bytes with 100 tools, ${turn}`, unit: "kB", figures, goal: timesBetter(5) });
  }
  return lines;
}
