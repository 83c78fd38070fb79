import { describe, expect, test } from "vitest";
import { count, eventually, gate } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { addText, faults, found, settled } from "./content.js";

const HOUR = 3_600_000;
const sections = (n) => Array.from({ length: n }, (_, i) => `## Part ${i}\n\nWords ${i}.`).join("\n\n");

/** `before` runs ahead of each batch of passages, with how many have been embedded. */
function embedderWith(before = () => {}) {
  const seen = [];
  async function embed(texts, kind) {
    const passages = texts.filter((text) => text.includes(":"));
    if (passages.length > 0) await before(seen.length);
    seen.push(...passages);
    // It has no opinion on questions, so words alone are matched.
    return texts.map(() => Float32Array.of(kind === "document" ? 1 : 0));
  }
  return { seen, embed };
}

/** A help site with ETags. `sent` lists the pages that it sent in full. */
async function helpSite() {
  const site = { sent: [], pages: { returns: "Returns are free.", shipping: "Shipping takes two days." } };
  const { origin } = await startApi(({ url, headers }) => {
    const links = Object.keys(site.pages).map((name) => `<li><a href="/${name}">About ${name}</a>`);
    const text = site.pages[url.slice(1)];
    if (url !== "/" && !text) return { status: 404, body: "" };
    if (text === 503) return { status: 503, body: "" };
    const body = text ? `<p>${text}` : `<h1>Help</h1><ul>${links.join("")}</ul>`;
    const etag = `"${Buffer.from(body).toString("base64")}"`;
    if (headers["if-none-match"] === etag) return { status: 304, body: "" };
    site.sent.push(url);
    return { headers: { "content-type": "text/html", etag }, body };
  });
  return Object.assign(site, { origin });
}

describe.each(STORES)("on %s", (kind) => {
  test("a help site is read again each day, and only what changed is fetched and embedded", async () => {
    const site = await helpSite();
    const embedder = embedderWith();
    const server = await startTestServer(kind, { embedder });
    const added = await server.request("POST", "/knowledge", { kind: "url", url: site.origin });
    expect(await settled(server, added)).toMatchObject({ documents: 2, embedded: 2, crawl: true, refresh_hours: 24 });
    const versions = () => server.services.store.db.selectFrom("workspaces").select("version").execute();
    async function after(hours) {
      site.sent.length = embedder.seen.length = 0;
      await server.advance(hours * HOUR);
      return { ...(await settled(server, added)), sent: site.sent, seen: embedder.seen };
    }

    const before = await versions();
    expect(await after(25)).toMatchObject({ status: "ready", documents: 2, sent: [], seen: [] });
    expect(await versions()).toEqual(before);

    site.pages.returns = "Returns cost five euros.";
    expect((await after(23)).sent).toEqual([]);
    expect(await after(2)).toMatchObject({
      documents: 2,
      sent: ["/returns"],
      seen: ["returns: Returns cost five euros."],
    });
    expect(await found(server, "returns")).toEqual(["Returns cost five euros."]);
    expect(await found(server, "shipping")).toEqual(["Shipping takes two days."]);

    site.pages.shipping = 503;
    expect(await after(25)).toMatchObject({ status: "ready", documents: 2, problems: [{ kept: 1 }] });
    delete site.pages.shipping;
    expect(await after(25)).toMatchObject({ status: "ready", documents: 1, problems: [] });
    expect(await found(server, "shipping")).toEqual([]);

    const path = `/knowledge/${added.body.id}`;
    await settled(server, await server.request("PATCH", path, { refresh_hours: 0 }));
    site.pages.returns = "No returns.";
    expect((await after(100)).sent).toEqual([]);
    await server.request("DELETE", path);
    await eventually(async () => expect(await count(server, "pieces")).toBe(0));
  });

  test("a source is not ready until its passages are embedded, shows how many are, and goes on after a restart", async () => {
    const slow = gate();
    const first = await startTestServer(kind, { embedder: embedderWith((done) => done >= 32 && slow.pass()) });
    const added = await first.request("POST", "/knowledge", { kind: "text", name: "Manual", text: sections(50) });
    await eventually(async () =>
      expect((await first.request("GET", "/knowledge")).body.data).toMatchObject([
        { status: "embedding", embedded: 32, progress: { done: 32, total: 50 } },
      ]),
    );
    expect(await found(first, "part 49")).toContain("Words 49.");
    await first.stop();

    const embedder = embedderWith();
    const second = await startTestServer(kind, { location: first.location, embedder });
    expect(await settled(second, added)).toMatchObject({ status: "ready", embedded: 50 });
    expect(embedder.seen).toHaveLength(18);
  });

  test("without its model a source is ready by its words, and catches up when the model is back", async () => {
    let down = true;
    const { embed } = embedderWith(() => down && Promise.reject(new Error("offline")));
    const server = await startTestServer(kind, { embedder: { embed } });
    const { id, ...source } = await addText(server, "Manual", sections(3));
    expect(source).toMatchObject({ status: "ready", embedded: 0 });
    down = false;
    await found(server, "part");
    await eventually(async () =>
      expect((await server.request("GET", `/knowledge/${id}`)).body).toMatchObject({ status: "ready", embedded: 3 }),
    );
  });
});

test("a search lists the loose fits apart from the good ones", async () => {
  const server = await startTestServer();
  await addText(server, "Care", "## Kettles\n\nDescale with vinegar.\n\n## Toasters\n\nEmpty the tray.");
  const { body } = await server.request("POST", "/knowledge/search", { text: "descale kettles vinegar, or toasters?" });
  expect([body.data, body.loose]).toMatchObject([[{ heading: "Kettles" }], [{ heading: "Toasters" }]]);
});

test("a front page that is only a menu is not called ready, and each kind of source has its own settings", async () => {
  const site = await helpSite();
  const server = await startTestServer();
  const added = await server.request("POST", "/knowledge", { kind: "url", url: site.origin, crawl: false });
  expect(await settled(server, added)).toMatchObject({
    status: "failed",
    problems: [{ reason: "it has no text but a menu of links." }],
  });
  const path = `/knowledge/${added.body.id}`;
  const source = await settled(server, await server.request("PATCH", path, { crawl: true }));
  expect(source).toMatchObject({ status: "ready", documents: 2, embedded: null });
  expect(faults(await server.request("PATCH", path, { text: "Words" }))).toEqual([422, ""]);
  expect(faults(await server.request("PATCH", path, { refresh_hours: -1 }))).toEqual([422, "refresh_hours"]);
  const { id } = await addText(server, "Note", "Words.");
  expect(faults(await server.request("PATCH", `/knowledge/${id}`, { crawl: true }))).toEqual([422, ""]);
});
