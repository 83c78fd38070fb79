import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { headingOf, lookup, manualOf, prose, questionAbout } from "./inputs.mjs";

const DIMENSIONS = 384;

/** A text gets the vector of the first heading that it holds, so that a question is near its passage. */
function embeddingOf(text) {
  const subject = /(?:What is the|Manual|Note) (\w+ \w+)/i.exec(text)?.[1] ?? text;
  return [...new Int8Array(createHash("shake128", { outputLength: DIMENSIONS }).update(subject).digest())];
}

export async function measure(context) {
  let embedded = 0;
  const provider = createServer(async (request, response) => {
    const { input } = await json(request);
    embedded += input.length;
    const data = input.map((text, index) => ({ index, embedding: embeddingOf(text) }));
    response.setHeader("content-type", "application/json").end(JSON.stringify({ data }));
  }).unref();
  await once(provider.listen(0, "127.0.0.1"), "listening");
  const flags = ["--embeddings", "ollama/stand-in", "--model-url", `http://127.0.0.1:${provider.address().port}/v1`];

  const { size, site, timer, openShop } = context;
  const shop = await openShop({ tools: 1, flags });
  const [http, widget] = ["HTTP API", "Widget"].map((through) => timer(through, () => shop.server.meter()));
  const finds = async (number) =>
    JSON.stringify(await shop.api("POST", "/knowledge/search", { text: questionAbout(number) })).includes(
      headingOf(number),
    );
  async function add(path, body, number) {
    const { id } = await shop.api("POST", path, body);
    for (let status; status !== "ready" && status !== "embedding"; await sleep(25)) {
      ({ status } = await shop.api("GET", `/knowledge/${id}`));
      assert.notEqual(status, "failed");
    }
    assert.ok(await finds(number));
  }
  await shop.ask(lookup(0));

  const manual = Buffer.from(manualOf(size.passages));
  await http("Adding the knowledge as one file, until it is found", 1, () =>
    add("/knowledge/files?name=Manual.md", manual, 0),
  );
  await http("Embedding the rest of it", 1, async () => {
    while (embedded < size.passages) await sleep(25);
  });
  await http("Adding one more text, until it is found", 3, (number) => {
    const at = size.passages + number;
    return add("/knowledge", { kind: "text", name: `Note ${headingOf(at)}`, text: prose(at, 100) }, at);
  });
  await http("A search", 15, async (number) => assert.ok(await finds(number)));
  const answers = async (number) => assert.ok((await shop.ask(questionAbout(100 + number))).citations?.length);
  await widget("A turn answered from the knowledge", 15, answers);
  await shop.server.stop();
  shop.server = await site.serve(flags);
  await widget("The first such turn, straight after a restart", 1, answers);
}
