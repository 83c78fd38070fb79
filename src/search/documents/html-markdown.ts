// How HTML becomes Markdown. Looks are dropped, and markup that changes a text's meaning is kept.
import type { Element } from "@mixmark-io/domino";
import Turndown, { type Rule } from "turndown";
import { tableRules } from "./html-table.js";
import { isCents, struck, subscript, superscript } from "./raised.js";
import { oneLine } from "./table.js";

const headings = ["h1", "h2", "h3", "h4", "h5", "h6", "summary"];
const inlineTag = /^(?:a|b|bdi|em|font|i|ins|del|s|small|span|strong|sup|u)$/;

const value = (element: Element, name: string): string => element.getAttribute(name) ?? "";
const block = (text: string): string => `\n\n${text}\n\n`;

/** Shops often set these with a style or a class, in place of the tag. */
function looksLike(tags: RegExp, style: RegExp, classes: RegExp): (element: Element) => boolean {
  return (element) =>
    tags.test(element.localName) || style.test(value(element, "style")) || classes.test(value(element, "class"));
}

const looksRaised = looksLike(
  /^sup$/,
  /vertical-align: ?(?:super|top|text-top)/i,
  /(?:^|[\s_-])(?:sup|super(?:script)?|cents?|fraction|decimals?)(?:$|\s)/i,
);
const looksStruck = looksLike(
  /^(?:del|s|strike)$/,
  /line-through/i,
  /(?:^|[\s_-])(?:line-through|strike(?:through|d)?)(?:$|\s)/i,
);

/** Digits that touch a number are set apart from it by small type, a link to a note, or a class for cents. */
function isRaised(element: Element): boolean {
  const { localName: name } = element;
  if (!inlineTag.test(name)) return false;
  if (looksRaised(element)) return true;
  const digits = element.textContent;
  if (!/^\d{1,2}$/.test(digits)) return false;
  const before = textBeside(element, "previousSibling");
  if (name === "small" || value(element, "href").startsWith("#")) return /\d$/.test(before);
  const isSetApart = value(element, "class") !== "" || /font-size/.test(value(element, "style"));
  return isSetApart && isCents(digits, before, textBeside(element, "nextSibling"));
}

/** Puts `<s>` around the words of what is struck out, so that a cell or a link keeps its own rule too. */
function writeOutStrikes(root: Element): void {
  for (const element of Array.from(root.querySelectorAll("[style], [class]")).filter(looksStruck)) {
    const cells = Array.from(element.querySelectorAll("td, th, li"));
    for (const holder of cells.length > 0 ? cells : [element]) {
      const strike = holder.ownerDocument.createElement("s");
      while (holder.firstChild) strike.appendChild(holder.firstChild);
      holder.appendChild(strike);
    }
  }
}

/** `base` is what relative links start from. */
export function markdownOf(root: Element, base?: string): string {
  const turndown = new Turndown({ hr: "" });
  // The text is searched and quoted, where a backslash before each `*` or `_` would show.
  turndown.escape = (text) => text;
  // A later rule wins.
  for (const rule of [...textRules, linkRule(base), ...tableRules()]) turndown.addRule("", rule);
  writeOutSymbols(root);
  writeOutStrikes(root);
  return turndown
    .turndown(root)
    .replace(/(?<=\S)[ \t]+$|^[ \t]+$/gm, "")
    .replace(/\n{3,}/g, "\n\n");
}

/** Replaces the elements that say something without any text, and numbers the items of lists. */
function writeOutSymbols(root: Element): void {
  for (const element of Array.from(
    root.querySelectorAll("[data-cfemail], img, svg, input, [aria-label], [title], ol"),
  )) {
    const { localName: name, textContent } = element;
    const label =
      value(element, "aria-label") || value(element, "title") || element.querySelector("title")?.textContent;
    if (element.hasAttribute("data-cfemail")) element.replaceWith(protectedAddress(value(element, "data-cfemail")));
    else if (name === "img") element.replaceWith(` ${value(element, "alt")} `);
    else if (name === "ol") numberItems(element);
    else if (value(element, "type") === "checkbox" && name === "input" && element.hasAttribute("disabled"))
      element.replaceWith(element.hasAttribute("checked") ? "[x] " : "[ ] ");
    else if (name === "svg" || (/^(?:i|span)$/.test(name) && !textContent.trim() && !element.querySelector("img")))
      element.replaceWith(label ? ` ${label} ` : "");
  }
}

function numberItems(list: Element): void {
  const items = Array.from(list.children).filter(({ localName }) => localName === "li");
  const step = list.hasAttribute("reversed") ? -1 : 1;
  let number = Number.parseInt(value(list, "start"), 10) || (step < 0 ? items.length : 1);
  for (const item of items) {
    number = Number.parseInt(value(item, "value"), 10) || number;
    item.setAttribute("value", String(number));
    number += step;
  }
}

/** Cloudflare hides an email address as hex: a key, and then each byte XOR that key. */
function protectedAddress(hex: string): string {
  const bytes = Buffer.from(hex, "hex");
  return Buffer.from(bytes.subarray(1).map((byte) => byte ^ (bytes[0] ?? 0))).toString();
}

/** A few characters of the text that stands before or after an element, in its line. */
function textBeside(element: Element, side: "previousSibling" | "nextSibling"): string {
  let text = "";
  for (let at: Element | null = element; at && text.length < 20; at = at.parentNode) {
    for (let beside = at[side], left = 5; beside && left-- > 0; beside = beside[side])
      text = side === "nextSibling" ? text + beside.textContent : beside.textContent + text;
    if (!inlineTag.test(at.parentNode?.localName ?? "")) break;
  }
  return (side === "nextSibling" ? text.slice(0, 30) : text.slice(-30)).replace(/\s/g, " ");
}

const textRules: Rule[] = [
  { filter: ["em", "i", "code"], replacement: (content) => content },
  { filter: ["br"], replacement: () => "\n" },
  { filter: ["q"], replacement: (content) => `“${content}”` },
  { filter: ["blockquote", "button"], replacement: block },
  { filter: ["dt"], replacement: (content) => block(`**${oneLine(content.replaceAll("**", ""))}**`) },
  { filter: ["pre"], replacement: (_, { textContent }) => block(`\`\`\`\n${textContent.trimEnd()}\n\`\`\``) },
  {
    // Bold is kept where it may stand for a heading.
    filter: ["b", "strong"],
    replacement(content, element): string {
      const isAlone = !textBeside(element, "previousSibling").trim() && !textBeside(element, "nextSibling").trim();
      return (isAlone || /[?？؟]$/.test(content)) && !/\n|\*\*/.test(content) ? `**${content}**` : content;
    },
  },
  {
    filter: headings,
    replacement: (content, { localName }) =>
      block(`${"#".repeat(Number(localName[1]) || 6)} ${oneLine(content.replace(/\*\*|^\s*#+ /g, ""))}`),
  },
  {
    filter: ["li"],
    replacement(content, item): string {
      // A list that only lays out articles, or questions that fold.
      if (/^#+ /m.test(content)) return block(content);
      const mark = item.parentNode?.localName === "ol" ? `${value(item, "value")}. ` : "- ";
      return `${mark}${content.trim().replace(/\n+/g, `\n${" ".repeat(mark.length)}`)}\n`;
    },
  },
  { filter: ["sub"], replacement: subscript },
  {
    filter: isRaised,
    replacement: (content, element) =>
      superscript(content, textBeside(element, "previousSibling"), textBeside(element, "nextSibling")),
  },
  { filter: ["del", "s", "strike"], replacement: struck },
];

const isNoteMark = (link: Element): boolean => value(link, "href").startsWith("#") && isRaised(link);

function linkRule(base?: string): Rule {
  return {
    filter: (element) => element.localName === "a" && element.hasAttribute("href") && !isNoteMark(element),
    replacement(content, link): string {
      const href = value(link, "href").trim();
      // Such as the # or ¶ beside a heading.
      if (!/[\p{L}\p{N}*†‡]/u.test(content) && (href.startsWith("#") || content.length < 2)) return "";
      const [, hidden] = /\/cdn-cgi\/l\/email-protection#(\w+)/.exec(href) ?? [];
      const url = URL.parse(hidden ? `mailto:${protectedAddress(hidden)}` : href, base);
      const inHeading = headings.includes(link.parentNode?.localName ?? "");
      // An uploaded page has no address to start from. The path still tells where on the site it is.
      if (!url && /^\/\S+$/.test(href) && !inHeading && !content.includes("\n")) return `${content} (${href})`;
      if (!url || !/^(?:https?|mailto|tel):$/.test(url.protocol) || href.startsWith("#") || inHeading) return content;
      const address = url.href.replace(/[()[\] ]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
      return /[[\]\n]/.test(content) ? `${content.trimEnd()} (${address})\n` : `[${content}](${address})`;
    },
  };
}
