import type { Json, JsonObject } from "../../protocol/json.js";

const MAX_BYTES = 64 * 1024;
const PARTIAL = "\n(This result is partial: there is more that is not shown.)";
/** The least room that is worth giving to a value. */
const LEAST = 32;

/** What the model reads of a result: the owner's description, then compact JSON that is valid however much was left out. */
export function textForModel(description: string | undefined, data: Json, truncated: boolean): string {
  const lead = description ? `${description}\n` : "";
  const json = JSON.stringify(data);
  const room = MAX_BYTES - Buffer.byteLength(lead) - PARTIAL.length;
  if (Buffer.byteLength(json) > room) return lead + JSON.stringify(fit(data, room)) + PARTIAL;
  return lead + json + (truncated ? PARTIAL : "");
}

export function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

function sizeOf(value: Json): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function fit(value: Json, room: number): Json {
  if (typeof value === "string") return fitString(value, room);
  if (typeof value !== "object" || value === null) return value;
  return Array.isArray(value) ? fitList(value, room) : fitObject(value, room);
}

function fitString(text: string, room: number): string {
  let cut = cutToBytes(text, room);
  // Escapes make a string longer as JSON than as text.
  for (let size = sizeOf(`${cut}…`); size > room && cut; size = sizeOf(`${cut}…`)) {
    cut = cutToBytes(cut, Math.floor((Buffer.byteLength(cut) * room) / (size + 1)));
  }
  return `${cut}…`;
}

function fitList(list: Json[], room: number): Json[] {
  const kept: Json[] = [];
  let left = room - 2;
  for (const element of list) {
    const size = sizeOf(element) + 1;
    if (size > left) return kept.length === 0 && left >= LEAST ? [fit(element, left)] : kept;
    kept.push(element);
    left -= size;
  }
  return kept;
}

/** Small members stay whole, and the large ones share what is left. */
function fitObject(object: JsonObject, room: number): JsonObject {
  const members: { key: string; value: Json; size: number }[] = [];
  let left = room - 2;
  let reserved = 0;
  for (const [key, value] of Object.entries(object)) {
    const size = sizeOf(value);
    const overhead = sizeOf(key) + 2;
    if (overhead + reserved + Math.min(size, LEAST) > left) break;
    members.push({ key, value, size });
    left -= overhead;
    reserved += Math.min(size, LEAST);
  }
  for (const [index, member] of members.toSorted((a, b) => a.size - b.size).entries()) {
    const share = Math.max(LEAST, Math.floor(left / (members.length - index)));
    if (member.size > share) member.value = fit(member.value, share);
    left -= Math.min(member.size, share);
  }
  return Object.fromEntries(members.map(({ key, value }) => [key, value]));
}
