import { expect, onTestFinished, test, vi } from "vitest";
import { createTransport } from "../../src/egress/transport.js";
import { createEmbedder } from "../../src/models/embeddings/index.js";
import { startApi } from "../support/api.js";

const vectorOf = (text) => (/dog|pets/i.test(text) ? [3, 4] : [0, 2]);

function openAi({ body }) {
  return { json: { data: JSON.parse(body).input.map((text, index) => ({ index, embedding: vectorOf(text) })) } };
}

function gemini({ body }) {
  const sent = JSON.parse(body);
  const answer = ({ content }) => ({ values: vectorOf(content.parts[0].text) });
  return { json: sent.requests ? { embeddings: sent.requests.map(answer) } : { embedding: answer(sent) } };
}

async function setUp(provider, answer, { allowed = true } = {}) {
  const api = await startApi(answer);
  const transport = createTransport({ allow: allowed ? [api.host] : [] });
  onTestFinished(() => transport.close());
  const config = { provider, model: "small", apiKey: "key-123", baseUrl: `${api.origin}/v1` };
  return { requests: api.requests, embedder: createEmbedder(config, transport) };
}

test.each([
  ["openai", openAi, "/v1/embeddings", { authorization: "Bearer key-123" }],
  ["openai-compatible", openAi, "/v1/embeddings", { authorization: "Bearer key-123" }],
  ["gemini", gemini, "/v1/models/small:batchEmbedContents", { "x-goog-api-key": "key-123" }],
])("%s gives unit vectors in order, however many texts there are", async (provider, answer, url, headers) => {
  const { embedder, requests } = await setUp(provider, answer);
  const vectors = await embedder.embed([...Array(249).fill("other"), "dog"], "document");
  expect(vectors).toHaveLength(250);
  expect([vectors[0], vectors[249]]).toEqual([Float32Array.of(0, 1), Float32Array.of(0.6, 0.8)]);
  expect(requests.at(-1)).toMatchObject({ url, headers });
  expect(embedder.scale.related).toBeCloseTo(1);
  expect(embedder.scale.unrelated).toBeCloseTo(0.943, 3);
});

test("Gemini is told whether a text is a query or a document", async () => {
  const { embedder, requests } = await setUp("gemini", gemini);
  await embedder.embed(["a"], "query");
  await embedder.embed(["b"], "document");
  expect(requests.slice(-2).map(({ body }) => JSON.parse(body).taskType)).toEqual([
    "RETRIEVAL_QUERY",
    "RETRIEVAL_DOCUMENT",
  ]);
});

test("a repeated question is not sent again", async () => {
  const { embedder, requests } = await setUp("openai", openAi);
  await embedder.embed(["dog"], "query");
  const sent = requests.length;
  await embedder.embed(["dog"], "query");
  expect(requests).toHaveLength(sent);
});

test("a failing provider is reported without its key, and left alone for 30 seconds", async () => {
  let answer = () => ({ status: 401, json: { error: { message: "Wrong key key-123" } } });
  const { embedder, requests } = await setUp("openai", (request) => answer(request));
  await expect(embedder.embed(["a"], "query")).rejects.toThrow("openai/small answered 401: Wrong key [key]");
  answer = openAi;
  await expect(embedder.embed(["a"], "query")).rejects.toThrow("401");
  expect(requests).toHaveLength(1);
  vi.setSystemTime(Date.now() + 31_000);
  onTestFinished(() => vi.useRealTimers());
  expect(await embedder.embed(["a"], "query")).toHaveLength(1);
});

test("an answer with too few vectors is an error", async () => {
  const { embedder } = await setUp("openai", () => ({ json: { data: [{ embedding: [1] }] } }));
  await expect(embedder.embed(["a"], "query")).rejects.toThrow("1 vectors for 6 texts");
});

test("the egress policy holds", async () => {
  const { embedder, requests } = await setUp("openai-compatible", openAi, { allowed: false });
  await expect(embedder.embed(["a"], "query")).rejects.toThrow(/allow/);
  expect(requests).toEqual([]);
});
