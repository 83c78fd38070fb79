import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { unitVector } from "../../src/models/embeddings/vector.js";
import { converse, count, eventually, gate } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { startProcess } from "../support/processes.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { addText, faults, fencedNetwork, found, settled, upload } from "./content.js";

const RETURNS = "Returns are free within 30 days.";
const QUESTION = "Are returns free?";
const page = (body) => ({ headers: { "content-type": "text/html" }, body: `<main><p>${body}</p></main>` });
const addUrl = ({ request }, url) => request("POST", "/knowledge", { kind: "url", url });

function countingEmbedder(model = "one") {
  const seen = [];
  async function embed(texts, kind) {
    seen.push(...texts.filter((text) => kind === "query" || text.includes(":")));
    return texts.map((text) =>
      unitVector(
        [
          ...createHash("sha512")
            .update(model + text)
            .digest(),
        ].map((byte) => byte - 128),
      ),
    );
  }
  return { seen, embed };
}

describe.each(STORES)("on %s", (kind) => {
  test("a text is answered from, edited and deleted, in its own workspace alone, and leaves nothing behind", async () => {
    const server = await startTestServer(kind);
    const other = await server.otherWorkspace();
    const source = await addText(server, "Returns", RETURNS);
    const path = `/knowledge/${source.id}`;
    expect(source).toMatchObject({ status: "ready", passages: 1, text: RETURNS, progress: { done: 1, total: 1 } });
    expect(await found(server, QUESTION)).toEqual([RETURNS]);
    expect(await (await converse(server)).say(QUESTION)).toMatchObject({
      text: expect.stringContaining(RETURNS),
      citations: [{ title: "Returns" }],
    });
    expect(await found(other, QUESTION)).toEqual([]);
    expect((await other.request("DELETE", path)).status).toBe(404);

    await settled(server, await server.request("PATCH", path, { text: "Returns are free for members." }));
    expect(await found(server, QUESTION)).toEqual(["Returns are free for members."]);
    await server.request("DELETE", path);
    expect(await found(server, QUESTION)).toEqual([]);
    await eventually(async () => expect(await count(server, "pieces")).toBe(0));
  });

  test("a file is read as it was saved, replaced only on request, and reported by name when it cannot be read", async () => {
    const server = await startTestServer(kind, { limits: { upload_bytes: 2000, knowledge_characters: 500 } });
    const read = async (query, bytes) => settled(server, await upload(server, query, bytes));
    const { id } = await read("name=FAQ.MD", `\uFEFF# Returns\r\n\r\n${RETURNS}\r\n`);
    expect(faults(await upload(server, "name=FAQ.MD", "Other text."))).toEqual([409, "name"]);
    expect(await read("name=FAQ.MD&replace=true", "Long. ".repeat(200))).toMatchObject({
      id,
      status: "failed",
      problems: [{ reason: expect.stringContaining("limit of 500") }],
    });
    expect(await read("name=scan.pdf", "Not a PDF.")).toMatchObject({
      status: "failed",
      problems: [{ document: "scan.pdf", reason: expect.stringContaining("not a PDF") }],
    });
    expect((await upload(server, "name=big.txt", "x".repeat(2001))).status).toBe(413);
    expect((await upload(server, "name=empty.txt", "")).status).toBe(422);
    expect(await found(server, QUESTION)).toEqual([RETURNS]);
  });

  test("a sitemap shows its progress and problems, and keeps its passages when the site is down", async () => {
    const slow = gate();
    let down = false;
    const site = await startApi(async ({ url }) => {
      const locations = ["returns", "gone", "moved"].map((name) => `<url><loc>${site.origin}/${name}</loc></url>`);
      if (down || url === "/gone") return { status: 404 };
      if (url === "/moved") return { status: 302, headers: { location: "https://intranet.example.test/" } };
      if (url === "/sitemap.xml") return { body: `<urlset>${locations.join("")}</urlset>` };
      await slow.pass();
      return page(RETURNS);
    });
    const { runtime, dialled } = fencedNetwork(site.port);
    const server = await startTestServer(kind, { runtime });
    const added = await addUrl(server, `${site.origin}/sitemap.xml`);
    const path = `/knowledge/${added.body.id}`;
    await slow.reached;
    expect((await server.request("GET", path)).body).toMatchObject({
      status: "reading",
      progress: { done: 1, total: 4 },
    });
    slow.open();
    expect(await settled(server, added)).toMatchObject({
      status: "ready",
      documents: 1,
      progress: { done: 4, total: 4 },
      problems: [
        { document: `${site.origin}/gone`, reason: "it answered 404." },
        { document: `${site.origin}/moved`, reason: expect.stringContaining("not a public address") },
      ],
    });
    expect(new Set(dialled)).toEqual(new Set(["127.0.0.1"]));
    expect(faults(await addUrl(server, "https://wiki.internal/"))).toEqual([422, "url"]);
    expect(faults(await addUrl(server, `${site.origin}/sitemap.xml`))).toEqual([409, "url"]);

    down = true;
    expect((await settled(server, await server.request("POST", `${path}/read`))).status).toBe("failed");
    expect(await found(server, QUESTION)).toEqual([RETURNS]);
  });

  test("a reading that kill -9 or a stop cuts short is done by the next server", async () => {
    const site = await startApi(({ index }) => (index < 2 ? undefined : page(RETURNS)));
    const first = await startProcess(kind);
    const added = await addUrl(first, `${site.origin}/returns`);
    await eventually(() => expect(site.requests).toHaveLength(1));
    await first.kill();
    const second = await startTestServer(kind, {
      location: first.location,
      runtime: { now: () => Date.now() + 20_000 },
    });
    await eventually(() => expect(site.requests).toHaveLength(2));
    await second.stop();
    const third = await startTestServer(kind, {
      location: first.location,
      runtime: { now: () => Date.now() + 40_000 },
    });
    expect((await settled(third, added)).status).toBe("ready");
    expect(await found(third, QUESTION)).toEqual([RETURNS]);
  }, 60_000);

  test("a passage is embedded once, through edits and restarts, and again only for another model", async () => {
    const embedder = countingEmbedder();
    const first = await startTestServer(kind, { embedder });
    const { id } = await addText(first, "FAQ", "## A\n\nApples.\n\n## B\n\nBeans.");
    await eventually(async () => expect(await count(first, "knowledge_vectors")).toBe(3));
    await settled(first, await first.request("PATCH", `/knowledge/${id}`, { text: "## A\n\nApples." }));
    await eventually(async () => expect(await count(first, "knowledge_vectors")).toBe(2));
    await first.stop();

    const second = await startTestServer(kind, { location: first.location, embedder });
    await addText(second, "More", "Carrots.");
    await eventually(async () => expect(await count(second, "knowledge_vectors")).toBe(3));
    expect(embedder.seen).toEqual(["FAQ A: Apples.", "FAQ B: Beans.", "More: Carrots."]);
    await second.stop();

    const another = countingEmbedder("two");
    const third = await startTestServer(kind, { location: first.location, embedder: another });
    await found(third, "Apples");
    await eventually(() => expect(another.seen).toContain("FAQ A: Apples."));
  });

  test("an agent with embeddings off sends no message to the embedding model", async () => {
    const embedder = countingEmbedder();
    const server = await startTestServer(kind, { embedder });
    await addText(server, "Returns", RETURNS);
    await server.request("POST", "/agents", { name: "words", embeddings: false });
    await (await converse(server, { agent: "words" })).say(QUESTION);
    expect(embedder.seen).not.toContain(QUESTION);
    await (await converse(server)).say(QUESTION);
    expect(embedder.seen).toContain(QUESTION);
  });
});

test.skipIf(!STORES.includes("postgres"))("a source applies on every server", async () => {
  const first = await startTestServer("postgres");
  const second = await startTestServer("postgres", { location: first.location });
  expect(await found(second, QUESTION)).toEqual([]);
  const { id } = await addText(first, "Returns", RETURNS);
  await eventually(async () => expect(await found(second, QUESTION)).toEqual([RETURNS]));
  await second.request("DELETE", `/knowledge/${id}`);
  await eventually(async () => expect(await found(first, QUESTION)).toEqual([]));
});
