import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { found, settled } from "./content.js";

const TOPICS = ["returns", "shipping", "warranty", "watering"];
const listing = (root, origin, paths) => ({
  body: `<${root}>${paths.map((path) => `<url><loc>${origin}${path}</loc></url>`).join("")}</${root}>`,
});

/** A site whose index lists two sitemaps, one of whose pages is behind a redirect. `faults` replaces answers by path. */
async function readSite(kind, path = "/index.xml") {
  const site = { faults: {}, edition: "first", listed: ["/returns", "/old-shipping"] };
  const { origin } = await startApi(({ url }, response) => {
    if (site.faults[url] === "hang up") return void response.destroy();
    if (site.faults[url]) return { status: site.faults[url], body: "" };
    if (url === "/index.xml") return listing("sitemapindex", origin, ["/shop.xml", "/care.xml"]);
    if (url === "/shop.xml") return listing("urlset", origin, site.listed);
    if (url === "/care.xml") return listing("urlset", origin, ["/warranty", "/watering"]);
    if (url === "/old-shipping") return { status: 301, headers: { location: "/shipping" } };
    return { headers: { "content-type": "text/plain" }, body: `All about ${url.slice(1)}, ${site.edition} edition.` };
  });
  const server = await startTestServer(kind);
  const { id } = await settled(server, await server.request("POST", "/knowledge", { kind: "url", url: origin + path }));

  /** Reads it again, and gives the source, the pages kept for each problem, and the edition that each topic is found in. */
  async function again(changes) {
    Object.assign(site, { faults: {}, edition: "second" }, changes);
    const source = await settled(server, await server.request("POST", `/knowledge/${id}/read`));
    const kept = Object.fromEntries(
      source.problems.map(({ document, kept = 0 }) => [document.slice(origin.length), kept]),
    );
    const editions = [];
    for (const topic of TOPICS) {
      const texts = (await found(server, topic)).filter((text) => text.includes(topic));
      editions.push(texts.map((text) => /(\w+) edition/.exec(text)[1]).join());
    }
    return { ...source, kept, editions };
  }
  return { server, again };
}

/** Passages of 0.1.0 do not say which addresses led to their page. */
async function asOldRelease({ services: { store } }) {
  const [{ passages }] = await store.db.updateTable("knowledge_sources").set({ visits: null }).returningAll().execute();
  const pieces = await store.db.selectFrom("pieces").selectAll().where("bundle", "=", passages).execute();
  for (const { bundle, position, content } of pieces) {
    await store.db
      .updateTable("pieces")
      .set({ content: JSON.stringify(JSON.parse(content).map(({ via, ...passage }) => passage)) })
      .where((row) => row.and({ bundle, position }))
      .execute();
  }
}

describe.each(STORES)("reading a site again on %s", (kind) => {
  test("pages that fail keep their last good text until they answer, and gone ones go", async () => {
    const { server, again } = await readSite(kind);
    const outage = { faults: { "/returns": 503, "/old-shipping": "hang up", "/warranty": 410 } };
    for (const _ of ["once", "twice"]) {
      expect(await again(outage)).toMatchObject({
        status: "ready",
        documents: 3,
        passages: 3,
        kept: { "/returns": 1, "/old-shipping": 1, "/warranty": 0 },
        editions: ["first", "first", "", "second"],
      });
    }
    expect((await server.request("POST", "/knowledge/search", { text: "returns" })).text).not.toContain("via");
    expect(await again({ faults: { "/shipping": 404 } })).toMatchObject({
      editions: ["second", "", "second", "second"],
    });
  });

  test("a sitemap that fails keeps its own pages, and no page that another has stopped listing", async () => {
    const { again } = await readSite(kind);
    expect(await again({ faults: { "/care.xml": 429 }, listed: ["/returns"] })).toMatchObject({
      kept: { "/care.xml": 2 },
      editions: ["second", "", "first", "first"],
    });
    expect(await again({ faults: { "/index.xml": 404 } })).toMatchObject({
      status: "failed",
      kept: { "/index.xml": 3 },
      editions: ["second", "", "first", "first"],
    });
  });

  test("when no page can be read, only those that are gone go", async () => {
    const { again } = await readSite(kind);
    const faults = { "/returns": 404, "/shipping": 500, "/care.xml": 502 };
    expect(await again({ faults })).toMatchObject({ status: "failed", editions: ["", "first", "first", "first"] });
  });

  test("a single page outlasts a 503, and not a 404", async () => {
    const { again } = await readSite(kind, "/old-shipping");
    expect(await again({ faults: { "/shipping": 503 } })).toMatchObject({ editions: ["", "first", "", ""] });
    const gone = await again({ faults: { "/shipping": 404 } });
    expect(gone).toMatchObject({ status: "failed", passages: 0, editions: ["", "", "", ""] });
    expect(await again()).toMatchObject({ status: "ready", editions: ["", "second", "", ""] });
  });

  test("pages that 0.1.0 stored are kept too", async () => {
    const { server, again } = await readSite(kind);
    await asOldRelease(server);
    const faults = { "/care.xml": 503, "/old-shipping": 503, "/returns": 404 };
    expect(await again({ faults, listed: ["/returns", "/old-shipping", "/new"] })).toMatchObject({
      status: "ready",
      editions: ["", "first", "first", "first"],
    });
  });
});
