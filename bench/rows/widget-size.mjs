import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { mapValues } from "../harness/rounds.mjs";

/** The script that each tells a site to load. Styles and parts that it loads later are not counted. */
const PEERS = {
  "deep-chat": ["deep-chat", "dist/deepChat.bundle.js"],
  Typebot: ["@typebot.io/js", "dist/web.js"],
  Flowise: ["flowise-embed", "dist/web.js"],
  n8n: ["@n8n/chat", "dist/chat.bundle.es.js"],
};

const { widgets } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

/** From the package's archive, since installing it would also fetch all that it was built from. */
function scriptOf([name, path]) {
  const cwd = mkdtempSync(join(tmpdir(), "splicebox-bench-"));
  try {
    const archive = execFileSync("npm", ["pack", "--silent", "--prefer-offline", `${name}@${widgets[name]}`], { cwd });
    return execFileSync("tar", ["-xzOf", String(archive).trim(), `package/${path}`], { cwd, maxBuffer: 2 ** 24 });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function measure() {
  const Splicebox = readFileSync(new URL("../../dist/web/widget.js", import.meta.url));
  const scripts = { Splicebox, ...mapValues(PEERS, scriptOf) };
  return [
    {
      work: "The widget's script, gzipped",
      unit: "kB",
      figures: mapValues(scripts, (script) => gzipSync(script, { level: 9 }).length / 1000),
      goal: { text: "at most 20 kB", met: ({ ours }) => ours <= 20 },
    },
  ];
}
