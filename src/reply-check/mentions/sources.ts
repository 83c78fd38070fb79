import { findEmails, sameEmail } from "../../extract/contacts.js";
import { gatherEvidence, wholeMatcher } from "../../grounding/index.js";
import type { ToolEntry } from "../../protocol/history.js";
import { leavesOf } from "../../protocol/json.js";
import type { ReplyFacts } from "../facts.js";
import { findDigitGroups, isLastDigits, type Mention } from "./find.js";
import { findLinks, hostOf, plainLink } from "./links.js";

/** Where an owner's link has a place for a value: `https://track.example/{number}`. */
const LINK_SLOT = /[{[]|(?<==)$/;
const CODE = /\b[A-Z\d]{6,20}\b/g;
const LONGEST_COUNTRY_CODE = 3;

/** Texts in which a reply's values are looked for. */
export class Sources {
  readonly #texts: string[];
  /** Texts that show how identifiers begin. */
  readonly #formats: () => string;
  readonly #found = new Set<string>();
  #links?: string[];
  #numbers?: string[];
  #codes?: string[];
  #runs?: Set<string>;

  constructor(texts: string[], formats = (): string => "") {
    this.#texts = texts;
    this.#formats = formats;
  }

  has(mention: Mention): boolean {
    const { kind, text } = mention;
    if (this.#found.has(kind + text)) return true;
    if (kind === "identifier" && isLastDigits(mention) && this.#hasEnding(text)) return true;
    const found = this.#has(kind, text);
    if (found) this.#found.add(kind + text);
    return found;
  }

  /** Whether a source has a code of the same length that differs in at most two places. */
  hasNearly(code: string): boolean {
    this.#codes ??= [...new Set([...this.#texts.flatMap((text) => text.match(CODE) ?? []), ...this.#digitRuns])];
    const distance = (known: string): number => [...known].filter((letter, at) => letter !== code[at]).length;
    return this.#codes.some((known) => known.length === code.length && distance(known) <= 2);
  }

  #has(kind: Mention["kind"], text: string): boolean {
    if (kind === "link") return this.#hasLink(plainLink(text));
    if (kind === "email") return this.#hasEmail(text.replace(/^mailto:|\?subject=[^&]*$/gi, ""));
    if (kind === "identifier") return this.#hasIdentifier(text);
    // A bank account's number in groups, after its letters.
    if (/^[\d ]{15,}$/.test(text) && this.#hasEnding(text.replaceAll(" ", ""))) return true;
    // Identifiers in a row look like one long number.
    return (
      this.#hasPhone(text) ||
      text.split(/ - |[ /]+/).every((part) => part.length >= 4 && (this.#hasDigits(part) || this.#hasWhole(part)))
    );
  }

  #hasLink(link: string): boolean {
    if (link.startsWith("#")) return true;
    this.#links ??= this.#texts.flatMap((text) => linksIn(text));
    const host = hostOf(link);
    const path = link.slice(host.length);
    const isKnownPath = path === "" || this.#links.includes(path);
    return this.#links.some((known) => {
      if (known === link || known.startsWith(`${link}?`) || known.startsWith(`${link}#`)) return true;
      if (host === "") return known.slice(hostOf(known).length) === path;
      if (hostOf(known) !== host) return path === "" && hostOf(known).endsWith(`.${host}`) && host.length > 6;
      if (isKnownPath) return true;
      const start = known.slice(0, Math.max(0, known.search(LINK_SLOT)));
      const value = link.slice(start.length);
      return start.length > host.length && link.startsWith(start) && /^[\w-]+$/.test(value) && this.#hasWhole(value);
    });
  }

  /** A mask, as in `j***@example.com`, stands for any letters. */
  #hasEmail(address: string): boolean {
    const [start = "", end] = address.toLowerCase().split(/[*•]+/);
    const fits = (known: string): boolean =>
      end === undefined ? sameEmail(known, address) : known.startsWith(start) && known.endsWith(end);
    return this.#texts.some((text) => findEmails(text).some(({ value }) => fits(value.toLowerCase())));
  }

  /** The same digits in any format, with or without the country's code. */
  #hasPhone(written: string): boolean {
    const own = significantDigits(written);
    this.#numbers ??= this.#texts.flatMap((text) =>
      findDigitGroups(text.replace(/\p{Pd}/gu, "-").replace(/\p{Zs}/gu, " ")).map(({ value }) =>
        significantDigits(value),
      ),
    );
    const isLonger = (long: string, short: string): boolean =>
      short.length >= 7 && long.endsWith(short) && long.length - short.length <= LONGEST_COUNTRY_CODE;
    return this.#numbers.some((known) => isLonger(known, own) || isLonger(own, known)) || this.#hasWhole(written);
  }

  #hasIdentifier(code: string): boolean {
    if (/^\d+$/.test(code)) return this.#hasDigits(code) || this.#hasWhole(code) || this.#hasPhone(code);
    if (this.#hasWhole(code)) return true;
    const [, prefix = "", digits = ""] = code.match(/^(\D+)(\d{3,})$/) ?? [];
    if (/^x{2,}[x-]*$/i.test(prefix)) return this.#hasEnding(digits);
    // The visitor said "7733", and a tool says that such numbers begin with `ORD-`.
    if (prefix !== "" && this.#formats().includes(prefix.padStart(2, "#")) && this.#hasWhole(digits)) return true;
    // Two codes with a slash between them, or a code that is joined to a word: `Nr.4821`, `ORD-4821-Bestellung`.
    const parts = code.split(/[/:+]|(?<=\p{Ll}{2})[.-]|-(?=\p{L}\p{Ll}{2})/u).filter((part) => /\d/.test(part));
    return parts.length > 0 && parts[0] !== code && parts.every((part) => this.#hasIdentifier(part));
  }

  #hasWhole(value: string): boolean {
    const isIn = wholeMatcher(value);
    return this.#texts.some((text) => isIn(text, { data: /^\s*[[{]/.test(text) }));
  }

  /** A number may be given without the letters before it: `4421486` for `credit_card_4421486`. */
  #hasDigits(digits: string): boolean {
    return this.#digitRuns.has(digits);
  }

  #hasEnding(digits: string): boolean {
    return [...this.#digitRuns].some((run) => run.endsWith(digits));
  }

  get #digitRuns(): Set<string> {
    this.#runs ??= new Set(this.#texts.flatMap((text) => text.match(/\d+/g) ?? []));
    return this.#runs;
  }
}

/** What the visitor, the team, the owner and the APIs have said. The assistant's own words are no source, even when the visitor picks them. */
export function replySources(facts: ReplyFacts): Sources {
  const { history, texts, visitor } = facts;
  const said = gatherEvidence({
    messages: history.filter((entry) => entry.role !== "assistant" && !(entry.role === "user" && entry.picked)),
  });
  const refusals = history.flatMap((entry) => (entry.role === "tool" && entry.code ? refusalOf(entry) : []));
  const own = [visitor?.id, visitor?.email, visitor?.phone].join("\n");
  return new Sources([...said.map(({ text }) => text), ...refusals, ...texts, own], () => descriptionsOf(facts));
}

/** The tools' descriptions, whose values a reply may give only as examples. */
export function exampleSources(facts: ReplyFacts): Sources {
  return new Sources([descriptionsOf(facts)]);
}

function descriptionsOf({ tools }: ReplyFacts): string {
  return Array.from(tools.values(), (tool) => `${tool.description}\n${JSON.stringify(tool.parameters)}`).join("\n");
}

/** An API's reason may name a number to call. The arguments that it repeats are the model's own. */
function refusalOf({ content, call, code }: ToolEntry): string {
  // A rule's message is the owner's fixed text.
  if (code === "refused_by_rule" || code === "needs_team") return content;
  const sent = leavesOf(call?.arguments).map(String);
  return sent.reduce((text, value) => (value.length < 4 ? text : text.replaceAll(value, " ")), content);
}

/** A text's links, its paths such as `/returns`, and the domains of its email addresses. */
function linksIn(text: string): string[] {
  const spaced = text.replace(/\]\(|\*\*/g, " ");
  return [
    ...findLinks(spaced).map(({ value }) => value),
    ...(spaced.match(/(?<=^|[\s"'(])\/[^\s"'<>)]*[\w/]/g) ?? []),
    ...findEmails(text).map(({ value }) => value.slice(value.indexOf("@") + 1)),
  ].map(plainLink);
}

function significantDigits(phone: string): string {
  return phone.replace("(0)", "").replace(/\D/g, "").replace(/^0+/, "");
}
