import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { AHEAD } from "../harness/goals.mjs";
import { runnable } from "../harness/install.mjs";
import { startSubject } from "../harness/processes.mjs";
import { mapValues, mediansOf } from "../harness/rounds.mjs";

const GITHUB = fileURLToPath(
  new URL("../node_modules/@octokit/openapi/generated/api.github.com.json", import.meta.url),
);
const SUBJECTS = {
  Splicebox: { file: "splicebox" },
  "@ivotoby": { file: "ivotoby" },
  UTCP: { file: "utcp" },
  FastMCP: { file: "fast_mcp.py" },
  floor: { file: "floor" },
};
/** Of its 1,234 operations, each importer leaves out a few that it cannot express. */
const LEAST_TOOLS = 1200;
const ROUNDS = 9;
/** A subject that takes longer than this is measured once. */
const SLOW_MS = 2000;

/** Nobody imports twice, so every sample is the first import of a new process. */
export async function measure() {
  const subjects = runnable(SUBJECTS);
  const samples = mapValues(subjects, () => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [label, { file }] of Object.entries(subjects)) {
      if (samples[label][0]?.wallMs > SLOW_MS) continue;
      const subject = await startSubject({ file, work: "importApi", settings: { path: GITHUB } });
      const sample = await subject.run(1).finally(subject.stop);
      assert.ok(sample.tools >= LEAST_TOOLS, `${label} imported ${sample.tools} operations.`);
      samples[label].push(sample);
    }
  }
  const medians = mediansOf(samples);
  return [
    {
      work: "Import of GitHub's OpenAPI (13 MB)",
      unit: "ms",
      figures: medians("wallMs"),
      goal: AHEAD,
    },
    {
      work: "Peak memory of that import",
      unit: "MB",
      figures: medians("peakMb"),
      goal: { text: "at most 120 MB", met: ({ ours }) => ours <= 120 },
    },
  ];
}
