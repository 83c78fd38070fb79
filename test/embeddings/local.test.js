import { execFile } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { appendFile, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { createEmbedder } from "../../src/models/embeddings/index.js";
import { startApi } from "../support/api.js";
import { serveModel } from "./tiny-model.js";

const weights = "acme/tiny/onnx/model_quantized.onnx";

async function setUp(answer = serveModel) {
  const hub = await startApi(answer);
  const folder = await mkdtemp(join(tmpdir(), "splicebox-models-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return { hub, folder, config: { model: "acme/tiny", folder, hubUrl: hub.origin } };
}

const embedOne = async (config, text, kind = "query") => [...(await createEmbedder(config).embed([text], kind))[0]];

async function runScript(config, body) {
  const entry = new URL("../../dist/models/embeddings/index.js", import.meta.url);
  const script = `import { createEmbedder } from "${entry}"; const embedder = createEmbedder(${JSON.stringify(config)}); ${body}`;
  return (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { timeout: 25_000 }))
    .stdout;
}

test("the model is fetched once, with progress, for every embedder in the process", async () => {
  const { hub, config } = await setUp();
  const onProgress = vi.fn();
  const vectors = await Promise.all([embedOne({ ...config, onProgress }, "My DOG"), embedOne(config, "a parcel")]);
  expect(vectors).toEqual([
    [1, 0, 0],
    [0, 1, 0],
  ]);
  expect(hub.requests.map(({ url }) => url)).toEqual(
    ["tokenizer_config.json", "tokenizer.json", "onnx/model_quantized.onnx"].map(
      (file) => `/acme/tiny/resolve/main/${file}`,
    ),
  );
  const reports = onProgress.mock.calls.map(([report]) => report);
  expect(reports.map(({ done }) => done)).toEqual([false, true]);
  expect(reports[1]).toMatchObject({ model: "acme/tiny", loaded: reports[0].total });
  expect(await embedOne({ ...config, hubUrl: false }, "order")).toEqual([0, 0, 1]);
});

test("a query goes ahead of waiting documents, and a repeated text is remembered", async () => {
  const embedder = createEmbedder((await setUp()).config);
  const [first] = await embedder.embed(["dog"], "query");
  const documents = embedder.embed(
    Array.from({ length: 50 }, (_, i) => `order ${i}`),
    "document",
  );
  const query = embedder.embed(["parcel"], "query");
  expect(await Promise.race([documents, query])).toHaveLength(1);
  expect(await documents).toHaveLength(50);
  expect((await embedder.embed(["dog"], "query"))[0]).toBe(first);
});

test("empty and very long texts get vectors too", async () => {
  const vectors = await createEmbedder((await setUp()).config).embed(["", "dog ".repeat(1e6)], "document");
  expect(vectors.map((vector) => [...vector])).toEqual([
    [0, 0, 0],
    [1, 0, 0],
  ]);
});

const cutShort = (request, response) => {
  if (!request.url.endsWith(".onnx")) return serveModel(request);
  response.writeHead(200, { "content-length": 1000 }).write("half", () => response.destroy());
};

test.each([
  ["a hub that refuses", () => ({ status: 403, body: "" }), /acme\/tiny is not available: the hub answered 403/],
  ["a login page in place of the model", () => ({ body: "<html>Sign in</html>" }), /is not available/],
  ["a download cut short", cutShort, /is not available/],
])("%s leaves nothing behind, and is tried again only after a while", async (_, fault, message) => {
  let answer = fault;
  const { hub, folder, config } = await setUp((...exchange) => answer(...exchange));
  await expect(embedOne(config, "dog")).rejects.toThrow(message);
  expect(await readdir(folder)).toEqual([]);

  answer = serveModel;
  const asked = hub.requests.length;
  await expect(embedOne(config, "dog")).rejects.toThrow(message);
  expect(hub.requests).toHaveLength(asked);

  vi.setSystemTime(Date.now() + 61_000);
  onTestFinished(() => vi.useRealTimers());
  expect(await embedOne(config, "dog")).toEqual([1, 0, 0]);
});

test("processes that download at once leave one whole model, and end without being closed", async () => {
  const { folder, config } = await setUp();
  const print = 'process.stdout.write(String(await embedder.embed(["dog"], "query")))';
  expect(await Promise.all([runScript(config, print), runScript(config, print)])).toEqual(["1,0,0", "1,0,0"]);
  expect((await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".part"))).toEqual([]);
  expect(await embedOne({ ...config, hubUrl: false }, "dog")).toEqual([1, 0, 0]);
});

test("closing lets a process end in the middle of a download", async () => {
  const { config } = await setUp((request, response) => {
    if (!request.url.endsWith(".onnx")) return serveModel(request);
    response.writeHead(200).write("the first bytes of many");
  });
  const script = `const other = createEmbedder({ ...${JSON.stringify(config)}, onProgress: () => other.close() });
    await other.embed(["dog"], "document").catch((error) => process.stdout.write(error.message));`;
  expect(await runScript(config, script)).toBe("The embedder is closed.");
});

test("closing one embedder leaves the others working", async () => {
  const { config } = await setUp();
  const closed = createEmbedder(config);
  const [theirs, ours] = [closed.embed(["dog"], "query"), embedOne(config, "dog")];
  await closed.close();
  await expect(theirs).rejects.toThrow("closed");
  expect(await ours).toEqual([1, 0, 0]);
});

test("a damaged model is fetched again", async () => {
  const { folder, config } = await setUp();
  await runScript(config, 'await embedder.embed(["dog"], "query")');
  await writeFile(join(folder, weights), "damaged");
  expect(await embedOne(config, "dog")).toEqual([1, 0, 0]);
  expect(await readFile(join(folder, weights), "latin1")).toContain("Gather");
});

test("documents' vectors outlive the process, and visitors' messages do not", async () => {
  const { folder, config } = await setUp();
  const embed = 'await embedder.embed(["dog"], "document"); await embedder.embed([String(process.pid)], "query")';
  await runScript(config, embed);
  const name = (await readdir(join(folder, "acme/tiny"))).find((file) => file.startsWith("vectors-"));
  const path = join(folder, "acme/tiny", name);
  await appendFile(path, "\ncut short");
  const stored = await readFile(path, "utf8");
  await runScript(config, embed);
  expect(await readFile(path, "utf8")).toBe(stored);
  expect(await embedOne(config, "dog", "document")).toEqual([1, 0, 0]);
});

test("a model's process that dies fails what was waiting, and is started again later", async () => {
  const started = [];
  const note = ({ process: child }) => started.push(child);
  subscribe("child_process", note);
  onTestFinished(() => unsubscribe("child_process", note));
  const { config } = await setUp();
  await embedOne(config, "dog");
  started[0].kill("SIGKILL");
  await expect(embedOne(config, "an order")).rejects.toThrow("is not available");

  vi.setSystemTime(Date.now() + 61_000);
  onTestFinished(() => vi.useRealTimers());
  expect(await embedOne(config, "an order")).toEqual([0, 0, 1]);
});

test("the download goes through the operator's proxy", async () => {
  const { hub, config } = await setUp();
  const proxy = await startApi();
  proxy.server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    hub.server.emit("connection", socket);
  });
  const direct = await startApi(() => ({ status: 500, body: "" }));
  expect(await embedOne({ ...config, hubUrl: direct.origin, proxy: proxy.origin }, "dog")).toEqual([1, 0, 0]);
  expect(direct.requests).toEqual([]);
});

test.each([
  [{ model: "../../elsewhere" }, /is not a name/],
  [{ file: "/etc/weights" }, /not a path/],
  [{ hubUrl: "mirror" }, /not a URL/],
  ["on", /must be "local"/],
  [{ provider: "anthropic", model: "m", apiKey: "k" }, /no embedding models/],
  [{ provider: "openai", model: "m" }, /apiKey is needed/],
])("the settings %j are refused", (config, message) => {
  expect(() => createEmbedder(config)).toThrow(message);
});
