import { startSubject } from "../harness/processes.mjs";
import { mapValues, mediansOf } from "../harness/rounds.mjs";

const FILES = { Splicebox: "splicebox", "@ivotoby": "ivotoby", UTCP: "utcp", floor: "floor" };
const ROUNDS = 7;
/** A subject that takes longer than this is measured once. */
const SLOW_MS = 3000;

/** Nobody imports twice, so every sample is the first import of a new process. */
export async function measure() {
  const samples = mapValues(FILES, () => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [label, file] of Object.entries(FILES)) {
      if (samples[label][0]?.wallMs > SLOW_MS) continue;
      const subject = await startSubject({ file, work: "importApi" });
      samples[label].push(await subject.run(1).finally(subject.stop));
    }
  }
  const medians = mediansOf(samples);
  return [
    {
      work: "Import of GitHub's OpenAPI (13 MB)",
      unit: "ms",
      figures: medians("wallMs"),
      goal: { text: "ahead of all", met: ({ ours, peer }) => ours < peer },
    },
    {
      work: "Its peak memory",
      unit: "MB",
      figures: medians("peakMb"),
      goal: { text: "at most 120 MB", met: ({ ours }) => ours <= 120 },
    },
  ];
}
