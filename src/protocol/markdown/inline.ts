import { safeUrl } from "../safe-url.js";

type Tag = "p" | "pre" | "hr" | "blockquote" | "ul" | "ol" | "li" | "table" | "tr" | "th" | "td" | InlineTag;
type InlineTag = "a" | "code" | "strong" | "em" | "del";

/** Text, or an element of ours. Only a link has an attribute that comes from the source. */
export type Part = string | { tag: Tag; parts: Part[]; href?: string; start?: number };

const LINK_SCHEMES = /^(?:https?|mailto|tel):$/;
const DEEPEST = 4;

/**
 * An address in running text. Beyond ASCII it holds only letters, digits and an en dash, so the punctuation of any
 * script ends it. Where a script has no spaces, its first letter after a Latin one ends it too.
 */
const BARE_LINK =
  /https?:\/\/(?:(?!(?<=[a-zA-Z\d])[\u0E00-\u0E7F\u3040-\u9FFF\uAC00-\uD7AF])[!#-'+-;=?-_a-~\p{L}\p{M}\p{N}–]|\([^\s<>()]{0,200}\)){1,2000}(?<![.,;:!?'_~\]–])/u;

/** Each stretch has a longest length, so that a mark which is never closed costs a bounded search. */
const MARK = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /`(?<code>[^`\n]{1,1000})`/,
    /!?\[(?<label>[^[\]\n]{0,300})\]\((?<target>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})(?: "[^"\n]{0,200}")?\)/,
    { source: `(?<bare>${BARE_LINK.source})` },
    /(?<![*])\*\*(?<strong>\*?[^\s*](?:[^\n]{0,500}?\S)??)\*\*(?!\*)/,
    /(?<![*\p{L}\p{N}])\*(?<em>[^\s*](?:[^*\n]{0,500}[^\s*])?)\*(?![*\p{L}\p{N}])/u,
    /(?<![_\p{L}\p{N}])_(?<under>[^\s_](?:[^_\n]{0,500}[^\s_])?)_(?![_\p{L}\p{N}])/u,
    /~~(?<del>[^~\n]{1,500})~~/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** An image becomes a link to it, so that showing a reply fetches nothing. */
export function parseInline(text: string, depth = 0, inLink = false): Part[] {
  if (depth > DEEPEST) return [text];
  const parts: Part[] = [];
  let end = 0;
  for (const match of text.matchAll(MARK)) {
    const { escaped, code, label, target, bare, strong, em, under, del } = match.groups ?? {};
    parts.push(text.slice(end, match.index));
    end = match.index + match[0].length;
    if (escaped) parts.push(escaped);
    else if (code) parts.push({ tag: "code", parts: [code] });
    else if (target ?? bare) {
      const href = inLink ? undefined : safeUrl(target ?? bare, LINK_SCHEMES);
      const shown = label ? parseInline(label, depth + 1, true) : [target ?? match[0]];
      parts.push(...(href ? [{ tag: "a" as const, href, parts: shown }] : shown));
    } else {
      const tag = strong ? "strong" : del ? "del" : "em";
      parts.push({ tag, parts: parseInline(strong ?? del ?? em ?? under ?? "", depth + 1, inLink) });
    }
  }
  return [...parts, text.slice(end)].filter(Boolean);
}
