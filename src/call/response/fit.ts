import { isObject, type Json, type JsonObject } from "../../protocol/json.js";

const MAX_BYTES = 64 * 1024;
const PARTIAL = { _partial: "There is more that is not shown." };
const PARTIAL_BYTES = JSON.stringify({ ...PARTIAL, result: null }).length;
/** The least room that is worth giving to a value. */
const LEAST = 32;

/** What the model reads of a result: the owner's description, then compact JSON that is valid however much was left out. */
export function textForModel(description: string | undefined, data: Json, truncated: boolean): string {
  const lead = description ? `${description}\n` : "";
  const json = JSON.stringify(data);
  const room = MAX_BYTES - Buffer.byteLength(lead);
  if (!truncated && Buffer.byteLength(json) <= room) return lead + json;
  const shown = Buffer.byteLength(json) + PARTIAL_BYTES > room ? fit(data, room - PARTIAL_BYTES) : data;
  return lead + JSON.stringify({ ...(isObject(shown) ? shown : { result: shown }), ...PARTIAL });
}

export function cutToBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

/** The bytes of a value as JSON. Counting stops once it is past `limit`. */
function sizeOf(value: Json, limit: number = Number.POSITIVE_INFINITY): number {
  if (typeof value === "string" && value.length > limit) return value.length;
  if (typeof value !== "object" || value === null) return Buffer.byteLength(JSON.stringify(value));
  let size = 1;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    size += (typeof key === "string" ? sizeOf(key) + 1 : 0) + sizeOf(inner, limit - size) + 1;
    if (size > limit) break;
  }
  return Math.max(size, 2);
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
    const size = sizeOf(element, left) + 1;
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
    const size = sizeOf(value, room);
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
