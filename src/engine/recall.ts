import { fitShape, shapeOf } from "../extract/shape.js";
import type { Json } from "../protocol/json.js";
import { assign } from "./assign.js";
import type { Exchange } from "./conversation.js";
import type { Thread } from "./fill.js";
import type { KnownTool } from "./known-tool.js";
import { positionIn } from "./pick-choice.js";
import { describe, holds, rowsMeant, termsOfRecord } from "./pick-record.js";
import type { EngineInput } from "./proposal.js";
import { overlaps, type Stretch } from "./reading.js";
import { identifiersInCall, rowsInCall } from "./records.js";
import type { Request } from "./request.js";
import { isMoment, isProse, namesAThing, ROLES, type Slot } from "./slot.js";
import { typedIdentifier } from "./values/codes.js";
import { CUED } from "./values/offer.js";
import { freeTextOffers } from "./values/phrases.js";
import { ANOTHER_ONE, LATEST, NEXT, SAME_AS_BEFORE } from "./vocabulary.js";
import { asksForSeveral, unexplainedIn } from "./wording.js";
import { isChanged } from "./writes/sure.js";

const MOST_RESULTS = 10;

/** Fills required slots from before the request: the order that was just discussed, the visitor's own address. */
export function recall(tool: KnownTool, thread: Thread, exchanges: Exchange[], { visitor, route }: EngineInput): void {
  const { values, latest } = thread;
  const { request } = exchanges.at(-1) as Exchange;
  const { reading } = request;
  const refersBack = SAME_AS_BEFORE.test(reading.plain);
  const ordinal = positionIn(reading);
  // A code that fits no slot may be the one meant, mistyped. The earlier one is then not.
  const renewed =
    ANOTHER_ONE.test(reading.plain) ||
    reading.things.some((thing) => !latest.used.some((used) => overlaps(used, thing))) ||
    (!ordinal && !tool.slots.some(isMoment) && (LATEST.test(reading.plain) || NEXT.test(reading.plain))) ||
    reading.codes.some((code) => ![...values.values()].some((value) => String(value).includes(code.value))) ||
    (tool.writes && mayNameAnother(tool, request, thread));
  for (const slot of tool.slots) {
    if (!slot.required || values.has(slot) || latest.contested.has(slot)) continue;
    const recalls = namesAThing(slot) ? !renewed && (!tool.writes || isTarget(slot, tool)) : refersBack && !tool.writes;
    const mentioned =
      (ordinal ? undefined : inLastList(tool, slot, exchanges, thread)) ??
      (recalls ? lastSaid(tool, slot, exchanges, ordinal) : undefined);
    // "This order" is the page's, and "it" the one just discussed.
    const isPages = recalls && !ordinal && (mentioned === undefined || !refersBack);
    const earlier =
      (isPages ? onPage(tool, slot, route) : undefined) ??
      mentioned ??
      complaintIn(tool, slot, exchanges) ??
      lastSearched(tool, slot, exchanges, ordinal);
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

/** The record of the list just shown that a lookup describes: "the August one". A write reads its listing afresh. */
function inLastList(tool: KnownTool, slot: Slot, exchanges: Exchange[], { latest }: Thread): Json | undefined {
  const { results, request } = exchanges.at(-1) as Exchange;
  const rows = results.flatMap((result) => (tool.writes ? [] : (rowsInCall(result, tool, slot) ?? [])));
  const meant = rows.length > 1 ? rowsMeant(rows, describe(request, tool, slot, latest.used, false), false) : undefined;
  return meant?.length === 1 &&
    request.reading.things.every(
      (thing) => thing.minor || holds(termsOfRecord(meant[0]?.record ?? {}, request.reading), thing, request.reading),
    )
    ? meant[0]?.value
    : undefined;
}

/** The value in the page's address that has the slot's name, or its very shape. */
function onPage(tool: KnownTool, slot: Slot, route: Record<string, string> = {}): Json | undefined {
  if (slot.kind !== "identifier") return undefined;
  const isOwn = ([name, value]: [string, string]): boolean => {
    const match = fitShape(value, slot.schema)?.match;
    return match === "exact" || (match !== undefined && name === slot.name && (name !== "id" || !tool.writes));
  };
  const [only, another] = Object.entries(route).filter(isOwn);
  return only && !another ? typedIdentifier(only[1], slot.schema) : undefined;
}

/** After a search, "it" is what was searched for, and "the second one" the second that its card shows. */
function lastSearched(tool: KnownTool, slot: Slot, exchanges: Exchange[], ordinal?: number): Json | undefined {
  const { results, reply, request } = exchanges.at(-1) as Exchange;
  const call = results.at(-1)?.call;
  if (slot.kind !== "query" || call?.tool !== tool.name) return undefined;
  if (ordinal) return reply?.card?.items?.at(ordinal > 0 ? ordinal - 1 : ordinal)?.title;
  return SAME_AS_BEFORE.test(request.reading.plain) ? call.arguments[slot.name] : undefined;
}

/** A ticket is filled with the problem that the visitor has already described. */
function complaintIn(tool: KnownTool, slot: Slot, exchanges: Exchange[]): Json | undefined {
  if (tool.kind !== "ticket" || slot.kind !== "free") return undefined;
  const reading = exchanges.findLast(({ request, picked }) => !picked && request.reading.acts.problem > 0.5)?.request
    .reading;
  return reading && freeTextOffers({ slot, tool, reading, asked: true }, [])[0]?.value;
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
  const words = unexplainedIn(request, tool, latest).filter((token) => !isIn(numbers, token) && token.folded !== "one");
  return (
    asksForSeveral(tool, reading, latest) ||
    words.some(({ start, clause }) => start < end && (!verb || clause === verb.clause))
  );
}

function lastSaid(tool: KnownTool, slot: Slot, exchanges: Exchange[], ordinal?: number): Json | undefined {
  for (const [age, { results, request, reply, picked }] of exchanges.toReversed().entries()) {
    if (age > 0 && !isProse(slot) && !picked) {
      const expected = new Map(reply?.asked?.missing.includes(slot.name) ? [[slot, 1]] : []);
      const { values, contested } = assign(tool, request.reading, expected);
      const offer = values.get(slot);
      if (contested.has(slot) || (tool.writes && offer && ordinal)) return undefined;
      if (offer && offer.score >= CUED && !(tool.writes && offer.guessed)) return offer.value;
      // That message may have moved on to another record, in words that were not understood.
      if (tool.writes && slot.kind === "identifier" && (offer || request.reading.numbers.length > 1)) return undefined;
    }
    const read = slot.kind === "identifier" && !slot.list ? results.slice(-MOST_RESULTS) : [];
    const found = [...new Set(read.flatMap((result) => identifiersInCall(result, tool, slot)))];
    // After one record was shown, "the first one" is of an earlier list.
    if (found.length === 1 && ordinal && tool.writes) return undefined;
    if (found.length > 0)
      return found.length === 1 && !ordinal ? found[0] : ordinal && found.at(ordinal > 0 ? ordinal - 1 : ordinal);
  }
  return undefined;
}
