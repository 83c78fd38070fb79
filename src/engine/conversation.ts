import { LRUCache } from "lru-cache";
import { hasTerm, type KnownTool, takesCodeIn } from "./known-tool.js";
import type { EngineInput, EngineMessage } from "./proposal.js";
import { Reading } from "./reading.js";
import { type Request, requestOf, stanceOf } from "./request.js";
import type { Slot } from "./slot.js";
import { YES } from "./vocabulary.js";
import { wordingOf } from "./wording.js";

/** One message of the visitor's, with what came since the one before. */
export interface Exchange {
  results: string[];
  /** The assistant's last words before it. */
  prompt?: Reading;
  request: Request;
}

/** Further back, a value is more likely stale than meant. It also keeps a turn's cost flat as a conversation grows. */
const MOST_EXCHANGES = 8;
const MOST_MESSAGES = 40;
const FADE = 0.7;
const MINUTE = 60_000;

/** Earlier messages come up again in every turn. */
const readings = new LRUCache<string, Request>({ maxSize: 200_000, sizeCalculation: (_, key) => key.length + 100 });

/** The latest exchanges, oldest first. The last one is the message being answered. */
export function exchangesOf({ messages, now, timeZone, language }: EngineInput, current: Request): Exchange[] {
  const read = ({ content, at }: EngineMessage): Request => {
    const stated = Date.parse(at ?? "");
    const said = Number.isNaN(stated) ? now.getTime() : stated;
    const key = `${Math.floor(said / MINUTE)} ${timeZone} ${language} ${content}`;
    const request = readings.get(key) ?? requestOf(new Reading(content, { now: new Date(said), timeZone, language }));
    readings.set(key, request);
    return request;
  };
  const exchanges: Exchange[] = [{ results: [], request: current }];
  for (const message of messages.slice(-MOST_MESSAGES).reverse()) {
    const next = exchanges[0] as Exchange;
    if (message.role === "tool") next.results.unshift(message.content);
    else if (message.role === "assistant") next.prompt ??= read(message).reading;
    else if (exchanges.length === MOST_EXCHANGES) break;
    else exchanges.unshift({ results: [], request: read(message) });
  }
  return exchanges;
}

const ASKS =
  /[?¿]|\b(?:please|tell me|let me know|confirm|bitte|indica|dime|indiquer|informe)\b|вкажіть|скажіть|बताएं|बताइए/i;

export function isQuestion(prompt: Reading | undefined): prompt is Reading {
  return prompt !== undefined && ASKS.test(prompt.text);
}

/** The slots that a question names. */
export function slotsAskedIn(prompt: Reading | undefined, tool: KnownTool): Slot[] {
  if (!isQuestion(prompt)) return [];
  const terms = prompt.terms(tool.language);
  const asks = ({ kind, nameTerms, roles }: Slot): boolean =>
    terms.some((term) => hasTerm(nameTerms, term) && !(tool.subject.has(term) && kind !== "identifier")) ||
    roles.some(({ asking }) => asking?.test(prompt.plain)) ||
    (kind === "date" && /\b(?:when|day|date)\b/.test(prompt.plain));
  return tool.slots.filter(asks);
}

export function agrees({ prompt, request }: Exchange): boolean {
  const { reading } = request;
  return prompt !== undefined && YES.test(reading.plain) && !reading.tokens.some(({ negated }) => negated);
}

const topics = new WeakMap<Reading, WeakMap<KnownTool, number>>();

function aboutness(tool: KnownTool, reading: Reading): number {
  const known = topics.get(reading) ?? new WeakMap<KnownTool, number>();
  topics.set(reading, known);
  let about = known.get(tool);
  if (about === undefined) {
    const { subject, shared } = wordingOf(tool, reading);
    const terms = reading.terms(tool.language);
    const parameters = tool.slots.filter(({ nameTerms }) => terms.some((term) => nameTerms.has(term))).length;
    about = subject + (1 - 0.5 ** shared) + (1 - 0.7 ** parameters) + Number(takesCodeIn(tool, reading.codes));
    about += slotsAskedIn(reading, tool).length > 0 ? 0.4 : 0;
    known.set(tool, about);
  }
  return about;
}

/** How much the conversation has lately been about a tool. */
export function topicOf(tool: KnownTool, exchanges: Exchange[]): number {
  return exchanges.reduce(
    (sum, { prompt, request }) =>
      sum * FADE +
      (prompt ? aboutness(tool, prompt) : 0) +
      aboutness(tool, request.reading) +
      Number(request.browses && tool.searches),
    0,
  );
}

/** Where the request that a tool would now serve began: the last message that brought the tool up unprompted. */
export function openingOf(tool: KnownTool, exchanges: Exchange[]): number {
  const opens = ({ prompt, request }: Exchange): boolean =>
    slotsAskedIn(prompt, tool).length === 0 &&
    (tool.acts
      ? stanceOf(request, tool) === "asked for"
      : request.browses || wordingOf(tool, request.reading).subject > 0);
  return Math.max(0, exchanges.slice(0, -1).findLastIndex(opens));
}
