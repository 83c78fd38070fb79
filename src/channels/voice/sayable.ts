import { parseMarkdown } from "../../protocol/markdown/blocks.js";
import type { Part } from "../../protocol/markdown/inline.js";
import { voicePhrases } from "./phrases.js";

const BLOCKS = new Set(["p", "li", "tr", "pre", "blockquote"]);

/** One pass, so that nothing is rewritten twice. Each stretch has a longest length. */
const UNSAYABLE = new RegExp(
  [
    /(?:https?:\/\/|\bwww\.)(?:www\.)?(?<host>[^\s/?#:]{0,252}[\p{L}\p{N}])(?:[/?#:]\S{0,2000}(?<![.,;:!?)]))?/u,
    /(?<address>(?<![\p{L}\p{N}._+•-])[\p{L}\p{N}._+•-]{1,64}@[\p{L}\p{N}.-]{1,252}[\p{L}\p{N}])/u,
    /(?<![\w-])(?<day>\d{4}-\d\d-\d\d)(?:[T ](?<time>\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(?<zone>Z|[+-]\d\d:\d\d)?)?(?![\w-])/,
    /(?<phone>\+\d(?:[ -]?\d){6,14})/,
    /(?<![\w.,]|\p{Sc} ?)(?<word>#?[A-Za-z\d](?:[\w-]{0,80}[A-Za-z\d])?)(?![\p{L}\d]|[.,]\d| ?\p{Sc})/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** ORD-4821, 1Z999, #1042, a hash, or a long run of digits. Not 3rd, 10am, 250GB, 6-digit, 9-17 or 2027. */
const IDENTIFIER = /^#\d|^\d{6}|^0\d{2}|[A-Z][_-]?\d|[a-z][_-]?\d{3}|\d[a-z]+\d\w*[a-z]|\d{3}-\d+-\d{3}/;

/** A reply's Markdown as words for a voice: no marks, a link by its label or its site, codes sign by sign. */
export function sayable(markdown: string, language: string): string {
  const text = parseMarkdown(markdown).map(wordsOf).join("");
  const rewritten = text.replace(UNSAYABLE, (found: string, ...rest: unknown[]) => {
    const { host, address, day, time, zone, phone, word = "" } = rest.at(-1) as Record<string, string | undefined>;
    if (host ?? address) return sayAddress(host ?? address ?? "", language);
    if (day) return sayMoment(day, time, zone, language) ?? found;
    return phone || IDENTIFIER.test(word) ? spell(found) : found;
  });
  return rewritten.split("\n").map(asSentence).filter(Boolean).join(" ");
}

function wordsOf(part: Part): string {
  if (typeof part === "string") return part;
  const words = part.parts.map(wordsOf).join(part.tag === "tr" ? ", " : "");
  return BLOCKS.has(part.tag) ? `${words}\n` : words;
}

/** A voice pauses only at punctuation. Angle brackets go too, since it would obey them as SSML. */
function asSentence(line: string): string {
  const words = line
    .replace(/<(?= ?\d)|>(?= ?\d)/g, (sign) => (sign === "<" ? "＜" : "＞"))
    .replace(/[\s<>*_`\\[\]\p{Cc}\p{Extended_Pictographic}]+|\uFE0F/gu, " ")
    .replace(/^[ |]+|(?<![ |])[ |]+$/g, "")
    .replace(/ ?\| ?/g, ", ");
  if (!/[\p{L}\p{N}]/u.test(words)) return "";
  return /[.,;:!?…।。！？]["'”»)]?$/.test(words) ? words : `${words}.`;
}

function spell(code: string): string {
  const groups = code.match(/\+?\d{1,4}|[A-Za-z]+/g) ?? [];
  return groups.map((group) => [...group.toUpperCase()].join(" ")).join(", ");
}

/** The name letter by letter, since names that are spelled differently often sound the same. */
export function spellAddress(address: string, language: string): string {
  const spelled = address.replace(/[\p{L}\d]+(?=.*@)/gu, (part) => [...part.toUpperCase()].join(", "));
  return sayAddress(spelled, language);
}

function sayAddress(address: string, language: string): string {
  const { at, dot, dash, underscore } = voicePhrases(language);
  const signs: Record<string, string[]> = { "@": at, ".": dot, "-": dash, _: underscore };
  return address.replace(/•+/g, "…").replace(/[@._-]/g, (sign) => ` ${signs[sign]?.[0]} `);
}

/** As the clock shows it where it was written: the caller's own time zone is not known. */
function sayMoment(day: string, time: string | undefined, zone = "", language: string): string | undefined {
  const moment = new Date(`${day}T${time ?? "00:00"}Z`);
  if (!moment.toJSON()?.startsWith(day)) return undefined;
  const words = moment.toLocaleString(language, {
    dateStyle: "long",
    timeStyle: time ? "short" : undefined,
    timeZone: "UTC",
  });
  return zone ? `${words} UTC${zone.replace(/Z|[+-]00:00|:00|(?<=[+-])0/g, "")}` : words;
}
