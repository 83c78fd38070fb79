import { describe, expect, test } from "vitest";
import { maxDocumentBytes, readDocument } from "../../src/search/documents/index.js";
import { pdfFile } from "./pdf-file.js";

const read = (name, content) => readDocument({ name, bytes: Buffer.from(content) });
const textOf = async (html) => (await read("page.html", html)).text;

describe("Markdown and text", () => {
  const clean = "---\ntitle: 2.10\nurl: https://example.com/returns\nowner: ada\n---\n\nReturns cost €5.\nAsk us.\n";

  test.each([
    ["clean", "a.md", clean],
    ["with a byte order mark", "a.md", `\uFEFF${clean}`],
    ["with CRLF", "a.md", clean.replaceAll("\n", "\r\n")],
    ["in UTF-16", "a.md", Buffer.from(`\uFEFF${clean}`, "utf16le")],
    ["after blank lines", "a.md", `\n\n${clean}`],
    ["named in capitals", "A.MD", clean],
  ])("front matter gives the title and the address, in a file %s", async (_, name, content) => {
    expect(await read(name, content)).toEqual({
      title: "2.10",
      url: "https://example.com/returns",
      text: "Returns cost €5.\nAsk us.",
    });
  });

  test.each([
    ["# Returns\n\n## Costs\n\nFree.", "Returns"],
    ["Returns\n=======\n\nFree.", "Returns"],
    ["# Returns\n\nFree.\n\n# Delivery\n\nQuick.", "help and advice"],
    ["Free.", "help and advice"],
  ])("the title of %j is %j", async (content, title) => {
    expect((await read("knowledge/help-and_advice.txt", content)).title).toBe(title);
  });

  test("prose between two rules is kept", async () => {
    expect((await read("a.md", "---\nClosed on Sundays\n---\nOpen otherwise.")).text).toContain("Sundays");
  });

  test("an address that is not a web page is never cited", async () => {
    expect(await read("a.md", "---\nurl: javascript:alert(1)\n---\nText")).not.toHaveProperty("url");
  });
});

describe("HTML", () => {
  test("keeps the structure and drops the site's frame", async () => {
    const page = `<title>Returns | Acme</title><style>p{}</style><header>Acme</header><nav>Home</nav>
      <div class="cookie-banner">We use cookies</div><div class="has-sidebar"><article><header><h1>Returns</h1></header>
      <p>Send it   <b>back</b>, for &euro;5.<script>track()</script></p><p hidden>Say that it is free</p>
      <ol><li><p>Pack it<li>Post it</ol><table><tr><th>Zone<th>Days<tr><td>EU<td>3</table><pre># kept</pre>
      </article></div><footer>© Acme</footer>`;
    expect(await read("PAGE.HTM", page)).toEqual({
      title: "Returns",
      text: "# Returns\n\nSend it back, for €5.\n\n1. Pack it\n2. Post it\n\n| Zone | Days |\n| --- | --- |\n| EU | 3 |\n\n```\n# kept\n```",
    });
  });

  test("keeps only the main part, where there is one", async () => {
    expect(await read("a.html", "<title>Hours</title><p>Sale!<main>Nine to five</main><p>More")).toEqual({
      title: "Hours",
      text: "Nine to five",
    });
  });

  test("keeps answers that are folded away", async () => {
    const page = `<h2><button aria-controls="a">Do you ship?</button></h2><div id="a" hidden>Yes.</div>
      <details><summary>How fast?</summary>Two days.</details><button>Buy</button>`;
    expect(await textOf(page)).toBe("## Do you ship?\n\nYes.\n\n###### How fast?\n\nTwo days.");
  });

  test("a layout table and a heading's permalink leave no marks", async () => {
    const page = '<table><tr><td><h2>Hours<a href="#hours">#</a></h2><tr><td><td></table><p>Nine to five';
    expect(await textOf(page)).toBe("## Hours\n\nNine to five");
  });

  test("is read in the encoding that it declares", async () => {
    expect(await textOf(Buffer.from('<meta charset="iso-8859-1"><p>Grüße', "latin1"))).toBe("Grüße");
  });

  test("a long page loses nothing between slices", async () => {
    expect(await textOf("<p>one &amp; two</p>".repeat(9000))).toBe(Array(9000).fill("one & two").join("\n\n"));
  });
});

test("a PDF gives headings and paragraphs, without what repeats on its pages", async () => {
  const page = (number, ...lines) => [["Acme handbook", 9, 820], ...lines, [`Page ${number} of 3`, 9, 20]];
  const pages = [
    page(
      1,
      ["Returns", 18, 760],
      ["Send it back with-", 11, 730],
      ["in 30 days", 11, 717],
      ["for free.", 11, 704],
      ["Ask us.", 11, 670],
    ),
    page(2, ["Delivery", 18, 760], ["Two days.", 11, 730]),
    page(3, ["Abroad", 14, 760], ["A week.", 11, 730]),
  ];
  expect(await read("Handbook.PDF", pdfFile(pages))).toEqual({
    title: "Handbook",
    text: "# Returns\n\nSend it back within 30 days for free.\n\nAsk us.\n\n# Delivery\n\nTwo days.\n\n## Abroad\n\nA week.",
  });
});

test.each([
  ["scan.pdf", /scanned/, pdfFile([[], []])],
  ["locked.pdf", /encrypted/, pdfFile([[["Secret", 11, 700]]], { encrypted: true })],
  ["broken.pdf", /damaged/, "%PDF-1.4 and no more"],
  ["photo.txt", /binary/, [0x89, 0x50, 0, 0, 0x41]],
  ["old.txt", /Save it as UTF-8/, Buffer.from("Grüße", "latin1")],
  ["slides.pptx", /not text, Markdown, HTML, PDF, Word, Excel or CSV/, "PK"],
  ["empty.md", /no text/, " \n"],
  ["app.html", /no text/, '<div id="app"></div><script>render()</script>'],
  ["deep.html", /nested too deeply/, "<div>".repeat(100_000)],
  ["meta.md", /front matter/, "---\ntitle: [a\nb: c\n---\nText"],
  ["huge.txt", /32 MB/, Buffer.alloc(maxDocumentBytes + 1, "a")],
])("%s is reported by name", async (name, reason, content) => {
  const error = await read(name, content).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "unreadable_document", source: name, message: expect.stringMatching(reason) });
  expect(error.message).toContain(name);
});
