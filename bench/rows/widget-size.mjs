import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

export function measure() {
  const script = readFileSync(new URL("../../dist/web/widget.js", import.meta.url));
  return [
    {
      work: "The widget's script, gzipped",
      unit: "kB",
      figures: { Splicebox: gzipSync(script, { level: 9 }).length / 1000 },
      goal: { text: "at most 20 kB", met: ({ ours }) => ours <= 20 },
    },
  ];
}
