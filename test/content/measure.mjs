// How long a large knowledge base holds up the server's thread: node test/content/measure.mjs FOLDER_OF_MARKDOWN
// Pauses are that thread's CPU time as Linux counts it, so other programs do not add to them.
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { unitVector } from "../../dist/models/embeddings/vector.js";
import { splitDocument } from "../../dist/search/documents/split.js";
import { createLog } from "../../dist/server/log.js";
import { startServer } from "../../dist/server/server.js";
import { newestKnowledge } from "../../dist/workspace/knowledge/live-index.js";
import { searchKnowledge } from "../../dist/workspace/knowledge/search.js";
import { addFile, addSource } from "../../dist/workspace/knowledge/sources.js";
import { readSourceRow } from "../../dist/workspace/knowledge/stored-source.js";
import { currentWorkspace } from "../../dist/workspace/workspaces/current.js";
import { defaultWorkspaceId } from "../../dist/workspace/workspaces/workspace.js";

const PASSAGES = 20_000;
const QUESTIONS = [
  "How do I publish a scoped package?",
  "npm install fails with a permission error",
  "What is a workspace?",
  "change the registry config",
  "run a script before tests",
];

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
const manual = files
  .map((name) => readFileSync(join(folder, name), "utf8"))
  .join("\n\n")
  .replace(/^#/gm, "##");
const copies = Math.ceil(PASSAGES / splitDocument({ title: "", text: manual }).length);
const bytes = Buffer.from(Array.from({ length: copies }, (_, i) => `# Edition ${i}\n\n${manual}`).join("\n\n"));

let embedded = 0;
const embedder = {
  async embed(texts) {
    embedded += texts.length;
    const noise = (text) => createHash("shake128", { outputLength: 384 }).update(text).digest();
    return texts.map((text) => unitVector(Array.from(new Int8Array(noise(text)))));
  },
};

const threadMs = () => Number(readFileSync("/proc/thread-self/schedstat", "utf8").split(" ")[0]) / 1e6;

async function measure(step, work) {
  const began = threadMs();
  let [last, longest] = [began, 0];
  embedded = 0;
  const ticks = setInterval(() => {
    const now = threadMs();
    [last, longest] = [now, Math.max(longest, now - last)];
  }, 1);
  await work();
  await sleep(5);
  clearInterval(ticks);
  console.log(
    `${step}: ${Math.round(last - began)} ms in all, longest pause ${Math.round(longest)} ms, ${embedded} embedded`,
  );
}

const data = mkdtempSync(join(tmpdir(), "splicebox-"));
const start = () => startServer({ data, host: "127.0.0.1", port: 0, embedder, log: createLog({ write() {} }) });
let server = await start();
const caller = { workspaceId: await defaultWorkspaceId(server.services.store), name: "measure" };
const { workspaceId } = caller;

async function indexed(source) {
  const { services } = server;
  while (source && (await readSourceRow(services.store.db, workspaceId, source.id)).status !== "ready") await sleep(50);
  await (await newestKnowledge(services, await currentWorkspace(services, workspaceId))).ready();
}

await measure("A new file", async () =>
  indexed(await addFile(server.services.store, caller, { name: "manual.md" }, bytes)),
);
await measure("One more text", async () =>
  indexed(await addSource(server.services, caller, { kind: "text", name: "Returns", text: "Free." })),
);
await server.stop();
server = await start();
await measure("A restart", indexed);
await measure(`${QUESTIONS.length} searches`, async () => {
  for (const question of QUESTIONS) await searchKnowledge(server.services, workspaceId, question).then(() => sleep(5));
});
await server.stop();
rmSync(data, { recursive: true });
