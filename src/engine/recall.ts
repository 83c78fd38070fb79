import { shapeOf } from "../extract/shape.js";
import type { Json } from "../protocol/json.js";
import type { Visitor } from "../protocol/visitor.js";
import { assign } from "./assign.js";
import { type Exchange, slotsAskedIn } from "./conversation.js";
import type { Thread } from "./fill.js";
import type { KnownTool } from "./known-tool.js";
import { overlaps, type Stretch } from "./reading.js";
import type { Request } from "./request.js";
import { identifiersInResult } from "./results.js";
import { isProse, namesAThing, ROLES, type Slot } from "./slot.js";
import { CUED } from "./values/offer.js";
import { ANOTHER_ONE, SAME_AS_BEFORE } from "./vocabulary.js";
import { asksForSeveral, unexplainedIn } from "./wording.js";
import { isChanged } from "./writes/sure.js";

const MOST_RESULTS = 10;

/** Fills required slots from before the request: the order that was just discussed, the visitor's own address. */
export function recall(tool: KnownTool, thread: Thread, exchanges: Exchange[], visitor?: Visitor): void {
  const { values, latest } = thread;
  const { request } = exchanges.at(-1) as Exchange;
  const { reading, browses } = request;
  const refersBack = SAME_AS_BEFORE.test(reading.plain);
  const ordinal = /\b(?:first|second|third)\b/.test(reading.plain)
    ? reading.numbers.find((number) => number.ordinal)?.value
    : undefined;
  // A code that fits no slot may be the one meant, mistyped. The earlier one is then not.
  const renewed =
    ANOTHER_ONE.test(reading.plain) ||
    (browses && !refersBack) ||
    reading.codes.some((code) => ![...values.values()].some((value) => String(value).includes(code.value))) ||
    (tool.writes && mayNameAnother(tool, request, thread));
  for (const slot of tool.slots) {
    if (!slot.required || values.has(slot) || latest.contested.has(slot)) continue;
    const recalls = namesAThing(slot) ? !renewed && (!tool.writes || isTarget(slot, tool)) : refersBack && !tool.writes;
    const earlier = recalls ? lastSaid(tool, slot, exchanges, ordinal) : undefined;
    const own =
      visitor?.verified &&
      recalls &&
      (slot.kind === "email" || slot.kind === "phone") &&
      !slot.roles.includes(ROLES.end)
        ? visitor[slot.kind]
        : undefined;
    const value = earlier ?? (slot.list ? undefined : own) ?? slot.schema.default;
    if (value !== undefined && value !== null) values.set(slot, value);
  }
}

/** Whether a slot says which record or person a write is for. Any other value is new, and is not carried over. */
function isTarget(slot: Slot, tool: KnownTool): boolean {
  const peers = tool.slots.filter(({ kind }) => kind === slot.kind);
  if (slot.kind !== "identifier")
    return peers.length === 1 && !isChanged(slot, tool) && !slot.roles.includes(ROLES.end);
  const [prefix] = shapeOf(slot.schema).prefixes;
  if (prefix) return peers.every((other) => other === slot || !shapeOf(other.schema).prefixes.includes(prefix));
  return (slot === tool.slots[0] || slot.schema["x-in"] === "path") && !/post|zip/i.test(slot.name);
}

/** "Cancel the socks order" and "cancel seventy seven" may mean another record. "Cancel it, it is late" does not. */
function mayNameAnother(tool: KnownTool, request: Request, { latest }: Thread): boolean {
  const { reading, verbs } = request;
  const { tokens, numbers, lengths } = reading;
  const verb = verbs.find(({ action }) => tool.actions.has(action))?.token;
  // What follows "to" is the new value, and not the record.
  const end = tokens.find(({ start, folded }) => verb && start > verb.start && folded === "to")?.start ?? Infinity;
  const isIn = (stretches: Stretch[], one: Stretch): boolean => stretches.some((other) => overlaps(other, one));
  const counts = numbers.filter(({ ordinal, spelled, value }) => !ordinal && !(spelled && value === 1));
  if (counts.some((number) => number.start < end && !isIn([...latest.used, ...lengths], number))) return true;
  const prefixes = tool.slots.flatMap(({ schema }) => shapeOf(schema).prefixes);
  if (tokens.some((token) => !token.coded && prefixes.includes(`${token.folded.toUpperCase()}-`))) return true;
  if (verb && reading.after(verb, 1)[0]?.folded === "it") return false;
  const words = unexplainedIn(request, tool, latest).filter((token) => !isIn(numbers, token));
  return (
    asksForSeveral(tool, reading, latest) ||
    words.some(({ start, clause }) => start < end && (!verb || clause === verb.clause))
  );
}

function lastSaid(tool: KnownTool, slot: Slot, exchanges: Exchange[], ordinal?: number): Json | undefined {
  for (const [age, { results, request, prompt }] of exchanges.toReversed().entries()) {
    if (age > 0 && !isProse(slot)) {
      const expected = new Map(slotsAskedIn(prompt, tool).map((one) => [one, 1]));
      const { values, contested } = assign(tool, request.reading, expected);
      const offer = values.get(slot);
      if (contested.has(slot) || (tool.writes && offer && ordinal)) return undefined;
      if (offer && offer.score >= CUED && !(tool.writes && offer.guessed)) return offer.value;
      // That message may have moved on to another record, in words that were not understood.
      if (tool.writes && slot.kind === "identifier" && (offer || request.reading.numbers.length > 1)) return undefined;
    }
    const read = slot.kind === "identifier" && !slot.list ? results.slice(-MOST_RESULTS) : [];
    const found = [...new Set(read.flatMap((result) => identifiersInResult(result, slot)))];
    if (found.length > 0) return found.length === 1 && !ordinal ? found[0] : found[(ordinal ?? 0) - 1];
  }
  return undefined;
}
