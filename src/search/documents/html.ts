import { createDocument } from "@mixmark-io/domino";
import { removeBoilerplate } from "./boilerplate.js";
import type { Content } from "./document.js";
import { markdownOf } from "./html-markdown.js";
import { applyStyleSheets } from "./html-styles.js";
import { parseMarkup } from "./markup.js";

const maxElements = 300_000;
/** turndown's time grows with the square of a run of spaces. */
const longSpace = /\s{200,}/g;
const mainPart = "main, [role=main]";
/** Where frameworks draw a page, and what they show until then. */
const mountPoint =
  "#root, #app, #__next, #__nuxt, #___gatsby, app-root, [ng-app], [data-reactroot], [aria-busy=true], [role=progressbar], [class*=spinner], [class*=skeleton], .loader, .loading";
const placeholder = /(?:\.\.\.|…)$|javascript|^\W*loading\W*$|\{\{/im;

/** A page's own content as Markdown. Where it marks a main part, only that is kept. `url` is where it was found. */
export async function readHtml(html: string, url?: string): Promise<Content> {
  // A quick first pass, since a whole page in memory costs much more.
  let elements = 0;
  await parseMarkup(html, {
    onopentag() {
      if (++elements > maxElements) throw new Error("it has over 300,000 elements. Split it");
    },
  });
  const page = createDocument(html.replace(longSpace, "\n"), true);
  const hasScript = Boolean(page.querySelector("script"));
  const hasMountPoint = Boolean(page.querySelector(mountPoint));
  const hrefOf = (selector: string): string => page.querySelector(selector)?.getAttribute("href") ?? "";
  const base = URL.parse(hrefOf("base[href]"), url ?? URL.parse(hrefOf("link[rel=canonical]"))?.href)?.href;
  applyStyleSheets(page);
  removeBoilerplate(page.body);

  const mains = Array.from(page.querySelectorAll(mainPart)).filter((main) => !main.parentNode?.closest(mainPart));
  const text =
    mains
      .map((main) => markdownOf(main, base))
      .join("\n\n")
      .trim() || markdownOf(page.body, base);
  if (hasScript && isShell(text, hasMountPoint))
    throw new Error(
      "it has no text of its own: scripts draw this page, and they are not run. Save it as a PDF, or paste its text",
    );
  return { text, fallbackTitle: page.title };
}

/** A few words with no fact among them, such as "Loading...". */
function isShell(page: string, hasMountPoint: boolean): boolean {
  const text = page.replace(/^(?:©|copyright ).*/gim, "").trim();
  if (text.length > 250 || /\d|@/.test(text)) return false;
  return text === "" || placeholder.test(text) || (hasMountPoint && !/[.!。।](?:\s|$)/.test(text));
}
