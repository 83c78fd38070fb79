import type { Question } from "../protocol/history.js";
import type { Json, JsonObject } from "../protocol/json.js";
import { type Assignment, assign } from "./assign.js";
import type { KnownTool } from "./known-tool.js";
import type { Request } from "./request.js";
import { ROLES, type Slot, type Values } from "./slot.js";
import { CUED } from "./values/offer.js";
import { ELLIPSIS } from "./vocabulary.js";
import { assignToWrite, NAMED } from "./writes/assign.js";

export interface Thread {
  values: Values;
  /** Optional slots of a write that the visitor may have given a value for, and that are still to be asked for. */
  doubted: Set<Slot>;
  /** What the last message gave. */
  latest: Assignment;
  /** Slots that the last message filled for the first time, or changed. */
  added: Slot[];
  changed: Slot[];
}

/** The values that a request has so far. With `goesOn`, it has just got the one that was asked for. */
export function knownIn(tool: KnownTool, asked?: Question, goesOn = false): Pick<Thread, "values" | "doubted"> {
  const values: Values = new Map();
  const doubted = new Set<Slot>();
  for (const slot of tool.slots) {
    const value =
      asked?.arguments && Object.hasOwn(asked.arguments, slot.name) ? asked.arguments[slot.name] : undefined;
    const waits = asked?.missing.includes(slot.name) || (value === null && (goesOn || asked?.missing.length));
    if (waits && tool.writes && !slot.required) doubted.add(slot);
    if (value !== undefined && !(waits && value === null)) values.set(slot, value);
  }
  return { values, doubted };
}

/** Adds a message's values to a request, or starts one with them. Later values replace earlier ones. */
export function carryOn(tool: KnownTool, request: Request, asked?: Question): Thread {
  const { values, doubted } = knownIn(tool, asked);
  const named = tool.slots.filter(({ name }) => asked?.missing.includes(name));
  const answers = asked && !(tool.writes && named.length > 0);
  const open = answers ? tool.slots.filter((slot) => slot.required && !values.has(slot)) : [];
  const expected = new Map(open.map((slot) => [slot, 0.5]));
  for (const slot of named) expected.set(slot, (expected.get(slot) ?? 0) + NAMED);
  const latest = tool.writes ? assignToWrite(tool, request, expected, values) : assign(tool, request.reading, expected);
  const thread: Thread = { values, doubted, latest, added: [], changed: [] };
  for (const [slot, { value, score }] of latest.values) {
    const known = values.get(slot);
    // A guess replaces nothing that was settled, unless "make it 5" can mean nothing else.
    const swaps =
      slot.kind === "number" &&
      ELLIPSIS.test(request.reading.plain) &&
      tool.slots.every((other) => other === slot || other.kind !== slot.kind);
    const isGuess = score < CUED && !tool.writes && slot.kind !== "identifier" && !swaps;
    if (known !== undefined && (known === value || isGuess || (slot.kind === "free" && !expected.has(slot)))) continue;
    (known === undefined ? thread.added : thread.changed).push(slot);
    values.set(slot, value);
  }
  for (const slot of latest.contested) {
    values.delete(slot);
    if (tool.writes && !slot.required) doubted.add(slot);
  }
  if (tool.writes && named.length > 0) separate(values);
  return thread;
}

/** Takes out of a short text what turned out to be other values: "Mill Lane 5, Leeds" is a street and a city. */
function separate(values: Values): void {
  for (const [slot, value] of values) {
    // The two ends of a journey are no parts of one address.
    const isEnd = slot.roles.includes(ROLES.start) || slot.roles.includes(ROLES.end);
    if (slot.kind !== "text" || typeof value !== "string" || isEnd) continue;
    const others = [...values]
      .filter(
        ([other, text]) =>
          other !== slot && (other.kind === "text" || other.kind === "identifier") && String(text).length > 2,
      )
      .map(([other, text]) => ({ text: String(text).toLowerCase(), isCode: other.kind === "identifier" }));
    let rest = value;
    for (let before = ""; before !== rest; ) {
      before = rest;
      for (const { text, isCode } of others) {
        const lower = rest.toLowerCase();
        const at = `${lower},`.search(new RegExp(`,? ${text.replace(/[^\p{L}\d ]/gu, ".")},`, "u"));
        if (at > 0) rest = rest.slice(0, at);
        else if (isCode && lower.startsWith(`${text} `) && slot.roles.includes(ROLES.place))
          rest = rest.slice(text.length + 1);
      }
    }
    values.set(slot, rest);
  }
}

export function argumentsOf(tool: KnownTool, values: Values): JsonObject {
  return Object.fromEntries(
    tool.slots.filter((slot) => values.has(slot)).map((slot) => [slot.name, values.get(slot) as Json]),
  );
}
