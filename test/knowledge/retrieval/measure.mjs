// Prints the figures of docs/knowledge.md. After a build: node test/knowledge/retrieval/measure.mjs "$(npm root -g)/npm"
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { parse } from "yaml";
import { createKnowledge } from "../../../dist/assistant/knowledge/index.js";
import { createEmbedder } from "../../../dist/models/embeddings/index.js";
import { readDocument } from "../../../dist/search/documents/index.js";
import { splitDocument } from "../../../dist/search/documents/split.js";

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const here = (name) => join(import.meta.dirname, name);
const read = (name) => readDocument({ name, bytes: readFileSync(name) });
const questionsOf = (set) => parse(readFileSync(here(`${set}.yaml`), "utf8"));
const pages = join(process.argv[2], "docs/content");
const names = readdirSync(pages, { recursive: true }).filter((name) => name.endsWith(".md"));
const manual = await Promise.all(names.map((name) => read(join(pages, name))));
const sets = { "guest-house": [await read(here("guest-house.md"))], "npm-manual": manual };
const model = createEmbedder("local");
const queryOf = async (text, embedder) => ({ text, vector: (await embedder?.embed([text], "query"))?.[0] });

const quality = {};
for (const [set, documents] of Object.entries(sets)) {
  const { answered, unanswered } = questionsOf(set);
  for (const embedder of [undefined, model]) {
    const knowledge = createKnowledge(documents, embedder);
    await knowledge.ready();
    const row = {
      first: 0,
      shown: 0,
      nothing: 0,
      answered: Object.keys(answered).length,
      declined: 0,
      unanswered: unanswered.length,
    };
    for (const [text, right] of Object.entries(answered)) {
      const found = knowledge.search(await queryOf(text, embedder));
      const place = found.findIndex(({ title, heading }) => right.includes(title) || right.includes(heading));
      row.first += place === 0;
      row.shown += place >= 0;
      row.nothing += found.length === 0;
    }
    for (const text of unanswered) row.declined += knowledge.search(await queryOf(text, embedder)).length === 0;
    quality[`${set}, ${embedder ? "hybrid" : "words"}`] = row;
  }
}
console.table(quality);

// Copies of the manual's passages make up the size. They keep their vectors, so the model's time is not in these rows.
const passages = manual.flatMap(splitDocument);
const queries = await Promise.all(Object.keys(questionsOf("npm-manual").answered).map((text) => queryOf(text, model)));
const speed = {};
for (const size of [2000, 20_000]) {
  const documents = Array.from({ length: size }, (_, i) => passages[i % passages.length]).map(
    ({ title, heading, text }) => ({
      title: heading ? `${title} ${heading}` : title,
      text,
    }),
  );
  const began = cpuMs();
  let indexed = false;
  const knowledge = createKnowledge(documents, model);
  knowledge.ready().then(() => {
    indexed = true;
  });
  let longestPauseMs = 0;
  for (let last = began; !indexed; last = cpuMs()) {
    await setImmediate();
    longestPauseMs = Math.max(longestPauseMs, cpuMs() - last);
  }
  const indexMs = cpuMs() - began;
  const times = queries.map((query) => {
    const start = cpuMs();
    knowledge.search(query);
    return cpuMs() - start;
  });
  times.sort((a, b) => a - b);
  const row = {
    indexMs,
    longestPauseMs,
    medianSearchMs: times[times.length >> 1],
    slowestSearchMs: times.at(-1),
  };
  speed[size] = Object.fromEntries(Object.entries(row).map(([name, ms]) => [name, Number(ms.toFixed(1))]));
}
console.table(speed);
