import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { createTransport } from "../../src/egress/transport.js";
import { readUrl } from "../../src/search/documents/index.js";
import { startApi } from "../support/api.js";
import { pdfFile } from "./pdf-file.js";

const html = (body, headers) => ({ headers: { "content-type": "text/html", ...headers }, body });
const links = (paths) => paths.map((path) => `<li><a href="${path}">Go to ${path}</a></li>`).join("");
/** An article, whose links are in the site's navigation. */
const article = (title, ...paths) =>
  html(
    `<nav><ul>${links(paths)}</ul></nav><main><h1>${title}</h1><p>All that there is to say about ${title}.</p></main>`,
  );
const menu = (...paths) => html(`<main><h1>How can we help?</h1><ul>${links(paths)}</ul></main>`);
const moved = (location) => ({ status: 302, headers: { location }, body: "" });
const sitemap = (at, paths, lastmod = "") => ({
  body: `<urlset>${paths.map((path) => `<url><lastmod>${lastmod}</lastmod><loc>${at}${path}</loc></url>`).join("")}</urlset>`,
});

/** `routesAt` gives answers by path, or a function of the request. */
async function site(routesAt, allow = []) {
  const api = await startApi((request) => {
    const routes = routesAt(api.origin);
    return (typeof routes === "function" ? routes(request) : routes[request.url]) ?? { status: 404, body: "" };
  });
  const transport = createTransport({ allow: [api.host, ...allow] });
  onTestFinished(() => transport.close());
  async function read(path, options) {
    api.requests.length = 0;
    const contents = await readUrl(api.origin + path, transport, options);
    return {
      ...contents,
      paths: contents.documents.map(({ url }) => url.slice(api.origin.length)).sort(),
      reasons: contents.problems.map(({ reason }) => reason),
      asked: api.requests.map(({ url }) => url),
    };
  }
  return { ...api, read };
}

test("a plain address brings the pages under it, each once, and its menu is not knowledge", async () => {
  const other = await startApi();
  const { read } = await site(
    () => ({
      "/help": menu("/help/returns", "/help/returns#how", "/help/more?utm_source=menu", "/shop", "/helpers"),
      "/help/returns": article("Returns", "terms.pdf", "logo.png", "mailto:a@example.com", other.origin, "?print=1"),
      "/help/returns?print=1": article("Returns"),
      "/help/more": html(
        '<base href="/help/deep/"><p>More to read in <a href="care">care</a>. <a rel="nofollow" href="vote">Vote</a>',
      ),
      "/help/deep/care": article("Care", "/help"),
      "/help/terms.pdf": { headers: { "content-type": "application/pdf" }, body: pdfFile([[["Our terms.", 11, 700]]]) },
    }),
    [other.host],
  );
  const { paths, reasons, documents, asked } = await read("/help");
  expect(paths).toEqual(["/help", "/help/deep/care", "/help/more", "/help/returns", "/help/terms.pdf"]);
  expect([reasons, other.requests]).toEqual([[], []]);
  expect(documents[0].text).not.toContain("Go to");
  expect(new Set(asked).size).toBe(asked.length);
  expect((await read("/help", { crawl: false })).asked).toEqual(["/help"]);
});

test.each([
  ["where robots.txt says", (at) => ({ "/robots.txt": { body: `\uFEFFsitemap: ${at}/maps\r\n` } })],
  ["at its usual address", () => ({ "/sitemap.xml": moved("/maps") })],
  ["in the address's folder", () => ({ "/help/sitemap.xml": moved("/maps"), "/sitemap.xml": html("<p>Not found") })],
])("a front page that needs scripts is read by a sitemap %s", async (_, more) => {
  const { read } = await site((at) => ({
    "/help/": html('<div id="app"></div>'),
    "/maps": { body: `<sitemapindex><sitemap><loc>${at}/pages</loc></sitemap></sitemapindex>` },
    "/pages": sitemap(at, ["/help/", "/help/returns", "/shop/hat"]),
    "/help/returns": article("Returns"),
    ...more(at),
  }));
  expect(await read("/help/")).toMatchObject({ paths: ["/help/returns"], reasons: [] });
});

test.each([
  ["one language's folder", "/", { "/": moved("/en"), "/en": article("Front", "/en/a", "/de/a") }, ["/en", "/en/a"]],
  ["the first of its pages", "/en", { "/en": moved("/en/1"), "/en/1": article("1", "a", "/de/a") }, ["/en/1", "/en/a"]],
  ["a front page's folder", "/en/index.html", { "/en/index.html": article("Front", "a") }, ["/en/a", "/en/index.html"]],
  ["a menu's pages elsewhere", "/faq", { "/faq": menu("/en/a") }, ["/en/a", "/faq"]],
  ["nothing more, for an article", "/en/a", {}, ["/en/a"]],
])("an address leads to %s", async (_, start, routes, paths) => {
  const { read } = await site(() => ({ "/en/a": article("A", "/de/a"), "/de/a": article("B"), ...routes }));
  expect(await read(start)).toMatchObject({ paths, reasons: [] });
});

test("robots.txt holds for links and for sitemaps, and the owner is told", async () => {
  const { read } = await site((at) => ({
    "/robots.txt": { body: "User-agent: *\nDisallow: /\n\nUser-agent: Splicebox\nDisallow: /staff\nDisallow: /*?q=" },
    "/sitemap.xml": sitemap(at, ["/staff/pay"]),
    "/": article("Front", "/a", "/staff/rota", "/search?q=a"),
    "/a": article("A"),
  }));
  expect(await read("/")).toMatchObject({
    asked: ["/", "/robots.txt", "/sitemap.xml", "/a"],
    reasons: [expect.stringContaining("robots.txt")],
  });
});

test("no link is followed while robots.txt fails, or when the page says so", async () => {
  const down = await site(() => ({ "/": article("Front", "/a"), "/robots.txt": { status: 503, body: "" } }));
  expect(await down.read("/")).toMatchObject({
    paths: ["/"],
    asked: ["/", "/robots.txt"],
    reasons: [expect.stringMatching(/robots.txt could not be read.*503/)],
  });
  const shy = await site(() => ({
    "/": html('<meta name="ROBOTS" content="nofollow"><p>Words, and <a href="/a">a</a>'),
  }));
  expect((await shy.read("/")).asked).not.toContain("/a");
});

test("a link that redirects to another site gives no document", async () => {
  const other = await startApi(() => article("Payroll"));
  const { read } = await site(() => ({ "/": article("Front", "/out"), "/out": moved(other.origin) }), [other.host]);
  expect(await read("/")).toMatchObject({ paths: ["/"], reasons: ["it redirects to another site."] });
});

test.each([
  ["a chain", ({ url }) => article(url, `${url}x`), 21, /over 20 links away/],
  ["a tree", ({ url }) => article(url, ...[..."abcde"].map((end) => url + end)), 1001, /over 1000 pages/],
])(
  "%s of pages that never ends is cut off, and says so",
  async (_, page, count, reason) => {
    const { read } = await site(() => (request) => (/\.(txt|xml)$/.test(request.url) ? undefined : page(request)));
    const { documents, reasons } = await read("/");
    expect([documents.length, reasons]).toEqual([count, [expect.stringMatching(reason)]]);
  },
  60_000,
);

test("a crawl stops at its limit of text, also when pages are unchanged, and leaves out a huge page", async () => {
  const text = { headers: { "content-type": "text/plain" } };
  const { read } = await site(() => ({ url }) => {
    if (url === "/") return article("Front", "/huge", ..."abcdefghijk");
    if (url === "/huge") return html("a".repeat(5 * 2 ** 20 + 1));
    return url.length === 2 ? { ...text, body: url + "word ".repeat(600_000) } : undefined;
  });
  const { reasons, visits } = await read("/");
  expect(reasons).toEqual([
    "it is a web page of over 5 MB.",
    "4 of its addresses are past the limit of 16 MB of text.",
  ]);
  expect(await read("/", { last: visits })).toMatchObject({ reasons, documents: [] });
});

test("one page under ever new addresses is read once", async () => {
  const { read } = await site(
    () =>
      ({ index }) =>
        article("Front", `/?session=${index}`),
  );
  expect(await read("/")).toMatchObject({ paths: ["/"], reasons: [] });
});

test("a pause that robots.txt asks for counts towards the time limit", async () => {
  const { read } = await site(() => ({
    "/": article("Front", "/a", "/b"),
    "/robots.txt": { body: "User-agent: *\nCrawl-delay: 86400" },
  }));
  expect((await read("/")).reasons).toEqual(["2 of its addresses are past the limit of 30 minutes."]);
});

test("a second reading downloads only what changed, and still gets past pages that did not", async () => {
  let version = 1;
  const since = "Mon, 04 Jan 2027 10:00:00 GMT";
  const sent = [];
  const { read, origin } = await site(() => ({ url, headers }) => {
    const etag = url === "/c" ? `"${version}"` : '"1"';
    const page = { "/": menu("/a"), "/a": article("A", "/b"), "/b": article("B", "/c"), "/c": article(`C${version}`) }[
      url
    ];
    if (headers["if-none-match"] === etag || headers["if-modified-since"] === since)
      return { status: 304, headers: { "content-encoding": "gzip" }, body: "" };
    if (page) sent.push(url);
    return page && html(page.body, url === "/a" ? { "last-modified": since } : url === "/b" ? {} : { etag });
  });
  const { visits } = await read("/");
  version = 2;
  sent.length = 0;
  const second = await read("/", { last: visits });
  expect([second.paths, sent, second.reasons]).toEqual([["/c"], ["/b", "/c"], []]);
  expect([...second.unchanged]).toEqual(["/", "/a", "/b"].map((path) => origin + path));
});

test.each([
  ["an old date", "2027-01-01", 1, false],
  ["a time before the last reading", "2027-01-05T11:00:00Z", 1, false],
  ["the day of the last reading", "2027-01-05", 1, true],
  ["no date", "", 1, true],
  ["an old date, after a week", "2027-01-01", 8, true],
])("whether a page is asked for again when its sitemap gives %s", async (_, lastmod, days, isAsked) => {
  const { read } = await site((at) => ({ "/map": sitemap(at, ["/a"], lastmod), "/a": article("A") }));
  const at = Date.parse("2027-01-05T12:00:00Z");
  const { visits } = await read("/map", { now: () => at });
  const { asked } = await read("/map", { last: visits, trustsSitemap: true, now: () => at + days * 86_400_000 });
  expect(asked.includes("/a")).toBe(isAsked);
});

test("however pages link to each other, just those that can be reached are read, and each is asked for once", async () => {
  let graph;
  const { read } = await site(() =>
    Object.fromEntries(graph.map((to, i) => [`/${i || ""}`, article(`P${i}`, ...to.map((j) => `/${j || ""}`))])),
  );
  const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(graphs, async (drawn) => {
    graph = drawn;
    const reached = new Set([0]);
    for (const i of reached) for (const j of graph[i]) reached.add(j);
    const { paths, asked } = await read("/");
    expect(paths).toEqual([...reached].map((i) => `/${i || ""}`).sort());
    expect(new Set(asked).size).toBe(asked.length);
  });
  await fc.assert(property, { numRuns: 25 });
});
