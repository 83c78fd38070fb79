import type { Json, JsonObject } from "../protocol/json.js";
import type { Visitor } from "../protocol/visitor.js";
import { type Assignment, assign } from "./assign.js";
import { agrees, type Exchange, isQuestion, slotsAskedIn } from "./conversation.js";
import type { KnownTool } from "./known-tool.js";
import type { Asked } from "./proposal.js";
import { identifiersInResult } from "./results.js";
import { ROLES, type Slot } from "./slot.js";
import { CUED } from "./values/offer.js";
import { ANOTHER_ONE, ELLIPSIS, SAME_AS_BEFORE } from "./vocabulary.js";

export type Values = Map<Slot, Json>;

export interface Thread {
  values: Values;
  /** What the last message gave. */
  latest: Assignment;
  /** Slots that the last message filled for the first time, or changed. */
  added: Slot[];
  changed: Slot[];
  /** How many values the assistant put forward that the last message agreed to. */
  agreed: number;
}

const NAMES_A_THING = new Set(["identifier", "email", "phone", "url"]);

/** Follows a request from its opening message to the latest, later values replacing earlier ones. */
export function followThread(tool: KnownTool, exchanges: Exchange[], asked?: Asked): Thread {
  const values: Values = new Map(
    tool.slots.flatMap((slot) =>
      asked?.arguments && Object.hasOwn(asked.arguments, slot.name) ? [[slot, asked.arguments[slot.name] as Json]] : [],
    ),
  );
  let thread: Thread | undefined;
  for (const [at, exchange] of exchanges.entries()) {
    const { prompt, request } = exchange;
    const named = asked ? tool.slots.filter(({ name }) => asked.missing.includes(name)) : slotsAskedIn(prompt, tool);
    const proposed = prompt && !asked && agrees(exchange) ? proposedIn(tool, exchange, values) : [];
    for (const [slot, value] of proposed) values.set(slot, value);
    const open =
      asked || (at > 0 && isQuestion(prompt)) ? tool.slots.filter((slot) => slot.required && !values.has(slot)) : [];
    const expected = new Map<Slot, number>();
    for (const slot of proposed.length > 0 ? [] : open) expected.set(slot, 0.5);
    for (const slot of proposed.length > 0 ? [] : named) expected.set(slot, (expected.get(slot) ?? 0) + 1);
    const latest = assign(tool, request.reading, expected);
    thread = { values, latest, added: [], changed: [], agreed: proposed.length };
    for (const [slot, { value, score }] of latest.values) {
      const known = values.get(slot);
      // A guess replaces nothing that was settled, unless "make it 5" can mean nothing else.
      const swaps =
        slot.kind === "number" &&
        ELLIPSIS.test(request.reading.plain) &&
        tool.slots.every((other) => other === slot || other.kind !== slot.kind);
      if (
        known !== undefined &&
        (known === value ||
          (score < CUED && slot.kind !== "identifier" && !swaps) ||
          (slot.kind === "free" && !expected.has(slot)))
      )
        continue;
      (known === undefined ? thread.added : thread.changed).push(slot);
      values.set(slot, value);
    }
    for (const slot of latest.contested) values.delete(slot);
  }
  return thread as Thread;
}

/** The values in "Shall I book Friday at 3?". An identifier in the assistant's prose may be made up, so it is not one. */
function proposedIn(tool: KnownTool, { prompt }: Exchange, known: Values): [Slot, Json][] {
  if (!prompt) return [];
  const { values } = assign(tool, prompt);
  return [...values].flatMap(([slot, { value }]): [Slot, Json][] => {
    const prose = slot.kind === "query" || slot.kind === "free";
    return prose || (NAMES_A_THING.has(slot.kind) && known.get(slot) !== value) ? [] : [[slot, value]];
  });
}

/** Fills required slots from before the request: the order that was just discussed, the visitor's own address. */
export function recall(
  tool: KnownTool,
  values: Values,
  contested: Set<Slot>,
  exchanges: Exchange[],
  visitor?: Visitor,
): void {
  const { reading, browses } = (exchanges.at(-1) as Exchange).request;
  const refersBack = SAME_AS_BEFORE.test(reading.plain);
  const ordinal = /\bfirst|second|third|last\b/.test(reading.plain)
    ? reading.numbers.find((number) => number.ordinal)?.value
    : undefined;
  for (const slot of tool.slots) {
    if (!slot.required || values.has(slot) || contested.has(slot)) continue;
    const thing = NAMES_A_THING.has(slot.kind);
    // A code that fits no slot may be the one meant, mistyped. The earlier one is then not.
    const renewed =
      ANOTHER_ONE.test(reading.plain) ||
      (browses && !refersBack) ||
      reading.codes.some((code) => ![...values.values()].some((value) => String(value).includes(code.value)));
    const earlier = (thing ? !renewed : refersBack && !tool.writes)
      ? lastSaid(tool, slot, exchanges, ordinal)
      : undefined;
    const own =
      visitor?.verified &&
      !renewed &&
      (slot.kind === "email" || slot.kind === "phone") &&
      !slot.roles.includes(ROLES.end)
        ? visitor[slot.kind]
        : undefined;
    const value = earlier ?? (slot.list ? undefined : own) ?? slot.schema.default;
    if (value !== undefined && value !== null) values.set(slot, value);
  }
}

function lastSaid(tool: KnownTool, slot: Slot, exchanges: Exchange[], ordinal?: number): Json | undefined {
  for (const [age, { results, request, prompt }] of exchanges.toReversed().entries()) {
    if (age > 0 && slot.kind !== "query" && slot.kind !== "free") {
      const expected = new Map(slotsAskedIn(prompt, tool).map((one) => [one, 1]));
      const { values, contested } = assign(tool, request.reading, expected);
      const offer = values.get(slot);
      if (contested.has(slot)) return undefined;
      if (offer && offer.score >= CUED) return offer.value;
    }
    for (const result of slot.kind === "identifier" && !slot.list ? results.slice(-3).reverse() : []) {
      const found = identifiersInResult(result, slot);
      if (found.length > 0) return found.length === 1 ? found[0] : found[(ordinal ?? 0) - 1];
    }
  }
  return undefined;
}

export function argumentsOf(tool: KnownTool, values: Values): JsonObject {
  return Object.fromEntries(
    tool.slots.filter((slot) => values.has(slot)).map((slot) => [slot.name, values.get(slot) as Json]),
  );
}
