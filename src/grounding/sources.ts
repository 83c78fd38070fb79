import { asciiDigits } from "../extract/digits.js";
import { kindOfParameter } from "../extract/parameter-kind.js";
import { type JsonObject, leavesOf } from "../protocol/json.js";
import type { Visitor } from "../protocol/visitor.js";
import type { Translations } from "../tool/translate.js";

/** An entry of the conversation. Those of a turn's `history` fit as they are. */
export interface GroundingMessage {
  role: string;
  content?: unknown;
  /** A failed call's code. What a failure says is no source: it often repeats the argument that caused it. */
  code?: string;
  call?: { arguments: JsonObject };
  /** When it was said, which fixes what its "tomorrow" means. */
  at?: number | string;
  /** The visitor picked these words from the assistant's choices, so they count as the assistant's. */
  picked?: boolean;
}

export interface GroundingContext {
  messages: readonly GroundingMessage[];
  visitor?: Visitor;
  now?: Date;
  /** UTC when left out. */
  timeZone?: string;
  language?: string;
  /** What the call does. A read, which is the default, may carry near matches. A write may not. */
  effect?: "read" | "write";
  /** The owner's instructions: a source of amounts and voucher codes, and of nothing else. */
  instructions?: string;
  /** The route values of the visitor's page, such as `{ id: "7733" }` for `/orders/:id`. */
  page?: Record<string, string>;
  /** The tool's. A visitor who says a member's translation has chosen that member. */
  translations?: Translations;
}

/** Where a value came from. `message` is an index into `messages`. */
export interface Source {
  from: "user" | "tool" | "assistant" | "visitor" | "page" | "instructions" | "schema" | "unchecked";
  message?: number;
}

/** A text that values are looked for in. */
export interface Evidence {
  source: Source;
  text: string;
  /** The text as it was given, which costs nothing to get. */
  raw: string;
  at?: number | string;
  /** The assistant's words, which the visitor has picked. */
  picked?: boolean;
  /** The arguments of the call that gave this result. */
  arguments?: JsonObject;
  /** The language that the conversation is held in. */
  language?: string;
  /** Keeps what was worked out from the text for as long as its message lives, and `given` stays the same. */
  remember<T>(key: string, work: () => T, given?: string): T;
}

/** A member of the team speaks for the business, as the assistant does. */
const ROLES = new Map<string, Source["from"]>([
  ["user", "user"],
  ["tool", "tool"],
  ["assistant", "assistant"],
  ["member", "assistant"],
]);
const JSON_ESCAPE = /\\(?:u[\da-f]{4}|["\\/bfnrt])/gi;
const MOST_INSTRUCTIONS = 100;

const keptInstructions = new Map<string, GroundingMessage>();
const memories = new WeakMap<GroundingMessage, Map<string, { content: unknown; given?: string; found: unknown }>>();

/** The verified identity, the page's values, then the messages from the newest back. */
export function gatherEvidence({ messages, visitor, page, language }: GroundingContext): Evidence[] {
  const found: Evidence[] = [];
  const add = (from: Source["from"], values: unknown[]): void => {
    found.push(evidenceOf({ role: from, content: values.join("\n") }, { from }));
  };
  if (visitor?.verified === true)
    add("visitor", [visitor.id, visitor.email, visitor.phone, visitor.name, ...leavesOf(visitor.claims)]);
  if (page) add("page", Object.values(page));
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index];
    const from = message && ROLES.get(message.picked ? "assistant" : message.role);
    if (from && message.code === undefined) found.push(evidenceOf(message, { from, message: index }, language));
  }
  return found;
}

/** The owner's instructions as evidence. They are the same in every turn, so what is read from them is kept. */
export function instructionsEvidence(content: string): Evidence {
  const message = keptInstructions.get(content) ?? { role: "system", content };
  if (keptInstructions.size >= MOST_INSTRUCTIONS && !keptInstructions.has(content)) keptInstructions.clear();
  keptInstructions.set(content, message);
  return evidenceOf(message, { from: "instructions" });
}

function evidenceOf(message: GroundingMessage, source: Source, language?: string): Evidence {
  const remember = <T>(key: string, work: () => T, given?: string): T => {
    const memory = memories.get(message) ?? new Map();
    memories.set(message, memory);
    const known = memory.get(key);
    if (known && known.content === message.content && known.given === given) return known.found;
    const found = work();
    memory.set(key, { content: message.content, given, found });
    return found;
  };
  return {
    source,
    at: message.at,
    picked: message.picked,
    arguments: message.call?.arguments,
    language,
    remember,
    get raw(): string {
      return typeof message.content === "string" ? message.content : this.text;
    },
    get text(): string {
      return remember("text", () => asciiDigits(source.from === "tool" ? resultText(message) : spokenText(message)));
    },
  };
}

/** Other agent loops keep a message as a list of parts. */
function spokenText({ content }: GroundingMessage): string {
  if (Array.isArray(content)) return content.map((part) => part?.text ?? "").join("\n");
  return typeof content === "string" ? content : "";
}

function resultText({ content, call }: GroundingMessage): string {
  let text = typeof content === "string" ? content : (JSON.stringify(content) ?? "");
  for (const [name, value] of Object.entries(call?.arguments ?? {})) {
    // A search that repeats its query has not found the model's own wording to be true.
    if (kindOfParameter(name, {}) === "free") text = text.replaceAll(`"${name}":${JSON.stringify(value)}`, "");
  }
  return /^\s*["[{]/.test(text) ? text.replace(JSON_ESCAPE, unescaped) : text;
}

function unescaped(sequence: string): string {
  return sequence.length === 6
    ? String.fromCharCode(Number.parseInt(sequence.slice(2), 16))
    : /[a-z]/i.test(sequence)
      ? "\n"
      : sequence.charAt(1);
}

/** What the assistant wrote may be invented, so it vouches for short text only. */
export function withoutOffers(evidence: Evidence[]): Evidence[] {
  return evidence.filter(({ source }) => source.from !== "assistant");
}
