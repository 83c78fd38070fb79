import { parseMarkup } from "./markup.js";
import { siteOf } from "./sitemap.js";

/** A link to another page of the same site. */
export interface Link {
  url: string;
  label: string;
}

const mostLinks = 5000;
const longestAddress = 2000;
/** Finding a menu's lines is quadratic, and no menu is this long. */
const longestMenu = 100_000;
const notDocument =
  /\.(?:png|jpe?g|gif|webp|avif|svg|ico|css|m?js|json|xml|rss|atom|zip|gz|tgz|7z|rar|dmg|exe|msi|apk|mp[34]|mov|webm|wav|woff2?|ttf)$/i;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** The links of an HTML page that a crawler may follow, also those in its navigation. */
export async function linksIn(html: string, pageUrl: string): Promise<Link[]> {
  const links: Link[] = [];
  let base = pageUrl;
  let open: Link | undefined;
  let mayFollow = true;
  await parseMarkup(html, {
    onopentag(name, { href, rel = "", name: subject = "", content = "" }) {
      if (name === "base" && href) base = URL.parse(href, pageUrl)?.href ?? base;
      if (name === "meta" && /^robots$/i.test(subject) && /\b(?:nofollow|none)\b/i.test(content)) mayFollow = false;
      if (name !== "a" || !href || /\bnofollow\b/i.test(rel) || links.length >= mostLinks) return;
      const url = pageAddress(href, base);
      open = url && url !== pageUrl && siteOf(url) === siteOf(pageUrl) ? { url, label: "" } : undefined;
      if (open) links.push(open);
    },
    ontext(text) {
      if (open) open.label += text;
    },
    onclosetag(name) {
      if (name === "a") open = undefined;
    },
  });
  return mayFollow ? links : [];
}

/** A link's address without the parts that never change the page. Undefined for what cannot be a document. */
function pageAddress(href: string, base: string): string | undefined {
  const url = URL.parse(href, base);
  if (!url || !/^https?:$/.test(url.protocol) || notDocument.test(url.pathname)) return undefined;
  url.hash = "";
  for (const name of [...url.searchParams.keys()]) if (name.startsWith("utm_")) url.searchParams.delete(name);
  return url.href.length <= longestAddress ? url.href : undefined;
}

/**
 * Takes a menu out of a page's text, and gives the addresses that it leads to. A page has one when most of its text is
 * lines that are only links. Such lines match many questions and answer none.
 */
export function withoutMenu(text: string, links: Link[]): { text: string; menu: string[] } {
  if (text.length > longestMenu) return { text, menu: [] };
  const labels = links.map(({ label }) => lettersOf(label));
  const linked = labels.join("").slice(0, longestMenu);
  const lines = text.split("\n").map((line) => {
    const letters = lettersOf(line.replace(/^\s*\d+[.)] |\]\([^()\s]*\)/g, ""));
    return { line, letters, isLink: letters !== "" && linked.includes(letters), isHeading: line.startsWith("#") };
  });
  const size = (some: typeof lines): number => some.reduce((sum, { letters }) => sum + letters.length, 0);
  const linkLines = lines.filter(({ isLink }) => isLink);
  const prose = lines.filter(({ isLink, isHeading }) => !isLink && !isHeading);
  if (size(linkLines.filter(({ isHeading }) => !isHeading)) <= size(prose)) return { text, menu: [] };
  const shown = linkLines.map(({ letters }) => letters).join("");
  // A heading goes too when only links stood under it.
  const rest = lines.filter(({ letters, isLink, isHeading }) => letters && (isHeading || !isLink));
  const kept = new Set(rest.filter(({ isHeading }, i) => !isHeading || rest[i + 1]?.isHeading === false));
  return {
    text: lines.flatMap((one) => (kept.has(one) || !one.letters ? one.line : [])).join("\n"),
    menu: [...new Set(links.filter((_, i) => labels[i] && shown.includes(labels[i])).map(({ url }) => url))],
  };
}
