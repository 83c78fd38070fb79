import { agents } from "../harness/agents.mjs";
import { interleave, mapValues } from "../harness/rounds.mjs";
import { timesBetter } from "../harness/table.mjs";

export async function measure(standIn) {
  const settings = { ...standIn.urls(), message: "clearLookup" };
  const slow = agents({ ...settings, fastPath: false });
  const subjects = { ...agents(settings), slowSplicebox: slow.Splicebox, slowFloor: slow.floor };
  const medians = await interleave(subjects, { warmUp: 300, rounds: 9, count: 40 });
  const { slowSplicebox, slowFloor, ...figures } = mapValues(medians("cpuUs"), (us) => us / 1000);
  const line = { unit: "ms", goal: timesBetter(2) };
  return [
    { ...line, work: "CPU for a turn: one call, 100 tokens", figures },
    {
      ...line,
      work: "The same with the fast path off",
      figures: { ...figures, Splicebox: slowSplicebox, floor: slowFloor },
    },
  ];
}
