import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { createTransport } from "../../src/egress/transport.js";
import { maxDocumentBytes, readUrl } from "../../src/search/documents/index.js";
import { startApi } from "../support/api.js";
import { pdfFile } from "./pdf-file.js";

const typed = (type, body) => ({ headers: { "content-type": type }, body });
const page = (title) => typed("text/html", `<h1>${title}</h1><p>About ${title}.`);
const xml = (root, addresses) =>
  `\uFEFF<?xml version="1.0"?><!-- made nightly --><${root} xmlns="x">${addresses.map((address) => `<url><loc> ${address} </loc><lastmod>2026</lastmod></url>`).join("")}</${root}>`;

async function site(routesAt, allow = []) {
  const api = await startApi(({ url }) => routes[url] ?? { status: 404, body: "" });
  const routes = routesAt(api.origin);
  const transport = createTransport({ allow: [api.host, ...allow] });
  onTestFinished(() => transport.close());
  return { ...api, read: (path, options) => readUrl(api.origin + path, transport, options) };
}

const messages = ({ problems }) => problems.map(({ message }) => message);

test("a page is read by its declared type and encoding, and cited where the redirects end", async () => {
  const { read, origin } = await site(() => ({
    "/old": { status: 301, headers: { location: "/faq.php" }, body: "" },
    "/faq.php": typed("text/html; charset=ISO-8859-1", Buffer.from("<title>FAQ</title><p>Grüße", "latin1")),
  }));
  expect(await read("/old")).toMatchObject({
    documents: [{ title: "FAQ", text: "Grüße", url: `${origin}/faq.php` }],
    problems: [],
    trails: new Map([[`${origin}/faq.php`, [`${origin}/old`]]]),
    failed: new Map(),
  });
});

test("a sitemap index is followed once round, and a bad page does not stop the rest", async () => {
  const { read, origin } = await site((at) => ({
    "/sitemap.xml": typed("text/plain", xml("sitemapindex", [`${at}/pages.xml.gz`, `${at}/sitemap.xml`])),
    "/pages.xml.gz": typed(
      "application/gzip",
      gzipSync(
        xml(
          "urlset",
          ["/a?x=1&amp;y=2", "/gone", "/logo.png", "/terms", "/terms"].map((path) => at + path),
        ),
      ),
    ),
    "/a?x=1&y=2": page("Returns"),
    "/logo.png": typed("image/png", "PNG"),
    "/terms": typed("application/pdf", pdfFile([[["Our terms.", 11, 700]]])),
  }));
  const result = await read("/sitemap.xml");
  expect(result.documents.map(({ title }) => title)).toEqual(["Returns", "terms"]);
  expect(messages(result)).toEqual([
    `${origin}/gone: it answered 404.`,
    `${origin}/logo.png: it is not text, Markdown, HTML, PDF, Word, Excel or CSV.`,
  ]);
});

test("a sitemap cannot have another site read, even one on the allowlist", async () => {
  const other = await startApi(() => page("Payroll"));
  const { read } = await site(
    (at) => ({ "/map": typed("text/xml", xml("urlset", [other.origin, "nonsense", `${at}/a`])), "/a": page("A") }),
    [other.host],
  );
  const result = await read("/map");
  expect([result.documents.length, other.requests]).toEqual([1, []]);
  expect(messages(result)).toEqual([expect.stringContaining("2 of its addresses are not on its site")]);
});

test("a long sitemap is cut off, and says so", async () => {
  const { read, requests } = await site((at) => ({
    "/map": typed(
      "text/xml",
      xml(
        "urlset",
        Array.from({ length: 1200 }, (_, i) => `${at}/${i}`),
      ),
    ),
  }));
  expect(messages(await read("/map"))[0]).toContain("200 of its addresses are past the limit of 1000");
  expect(requests).toHaveLength(1001);
});

test.each([
  ["an empty sitemap", typed("text/xml", xml("urlset", [])), /lists no pages/],
  ["an oversized page", typed("text/plain", Buffer.alloc(maxDocumentBytes + 1, "a")), /32 MB/],
  [
    "an archive that unpacks past the limit",
    typed("application/gzip", gzipSync(Buffer.alloc(maxDocumentBytes + 1))),
    /32 MB/,
  ],
  ["data with no extension", typed("application/json", '{"a":1}'), /not text, Markdown/],
])("%s is reported", async (_, answer, reason) => {
  const { read } = await site(() => ({ "/": answer }));
  expect(await read("/")).toMatchObject({ documents: [], problems: [{ message: expect.stringMatching(reason) }] });
});

test("an address that the egress policy refuses is reported and not dialled", async () => {
  const api = await startApi();
  expect(messages(await readUrl(api.origin, createTransport()))).toEqual([expect.stringContaining("allow")]);
  expect(api.requests).toEqual([]);
});

test("an aborted read rejects", async () => {
  const { read } = await site(() => ({ "/": page("A") }));
  await expect(read("/", { signal: AbortSignal.abort(new Error("Stopped")) })).rejects.toThrow("Stopped");
});
