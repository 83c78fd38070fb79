// How often a question's answer is among the passages of its turn. After a build:
//   node bench/knowledge/measure.mjs [held-out | tuning] [--misses]
// Change the search only by what `tuning` shows, or `held-out` stops saying anything.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { createAssistant, createKnowledge } from "../../dist/assistant/index.js";
import { createToolbox } from "../../dist/index.js";
import { createEmbedder } from "../../dist/models/embeddings/index.js";

const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
const [set = "held-out"] = positionals;
const read = (extension) => readFileSync(new URL(`${set}.${extension}`, import.meta.url), "utf8");
const { answered, unanswered } = parse(read("yaml"));
const documents = read("md")
  .split(/^(?=# )/m)
  .map((text) => ({ title: text.slice(2, text.indexOf("\n")), text }));
for (const messages of answered)
  if (!read("md").includes(messages.at(-1))) throw new Error(`No document says "${messages.at(-1)}".`);

const toolbox = createToolbox({ tools: [] });
const rows = {};
for (const embeddings of [undefined, createEmbedder("local")]) {
  const knowledge = createKnowledge(documents, embeddings);
  let shown;
  // A stand-in that only notes the passages in its prompt.
  const model = {
    async *stream({ messages }) {
      shown = [...messages.at(-1).content.matchAll(/<data>(.*?)<\/data>/gs)].map(([, passage]) => passage);
      yield { type: "text", text: "I see." };
    },
  };
  const assistant = createAssistant({ toolbox, knowledge, embeddings, model, limits: { embeddingMs: 10_000 } });
  await assistant.ready();

  async function passagesFor(messages) {
    let history = [{ role: "assistant", content: "Hello!" }];
    for (const text of messages) {
      shown = [];
      ({ history } = await assistant.reply({ text, history }));
    }
    return shown;
  }

  const name = embeddings ? "words and meaning" : "words";
  const row = {
    among: 0,
    first: 0,
    of: answered.length,
    later: 0,
    ofLater: 0,
    passages: 0,
    none: 0,
    ofUnanswered: unanswered.length,
  };
  for (const messages of answered) {
    const passages = await passagesFor(messages.slice(0, -1));
    const place = passages.findIndex((passage) => passage.includes(messages.at(-1)));
    row.among += place >= 0;
    row.first += place === 0;
    row.later += messages.length > 2 && place >= 0;
    row.ofLater += messages.length > 2;
    row.passages += passages.length;
    if (values.misses && embeddings && place < 0) console.log(messages.join(" | "));
  }
  for (const messages of unanswered) row.none += (await passagesFor(messages)).length === 0;
  rows[name] = {
    "among the passages": `${row.among} of ${row.of}`,
    first: `${row.first} of ${row.of}`,
    "among, for a later message": `${row.later} of ${row.ofLater}`,
    "passages a question": Number((row.passages / row.of).toFixed(1)),
    "none when there is no answer": `${row.none} of ${row.ofUnanswered}`,
  };
}
console.table(rows);
await toolbox.close();
