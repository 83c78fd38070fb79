import { interleave, mapValues } from "../harness/rounds.mjs";

export async function measure(standIn) {
  const subjects = mapValues({ checked: true, byHand: false }, (rules) => ({
    file: "splicebox",
    work: "call",
    settings: { ...standIn.urls, refunds: true, rules },
  }));
  const { checked, byHand } = (await interleave(subjects, { warmUp: 5000, rounds: 21, count: 500 }))("cpuUs");
  return [
    {
      work: "CPU that rules add to a call, beside their lookups",
      unit: "µs",
      figures: { Splicebox: checked - byHand },
      goal: { text: "under 50 µs", met: ({ ours }) => ours < 50 },
    },
  ];
}
