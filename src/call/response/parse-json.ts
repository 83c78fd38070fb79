import { isSafeNumber } from "lossless-json";
import type { Json } from "../../protocol/json.js";

const MAY_LOSE_DIGITS = /[:,[\s]-?(?:[\d.]{16}|[\d.]{1,15}[eE][+-]?\d{3})|^-?\d/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Gives `undefined` for text that is not JSON. A number that a double cannot hold becomes a string of its digits. */
export function parseJson(text: string): Json | undefined {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!MAY_LOSE_DIGITS.test(text)) return value;
  const quoted = text.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') || fitsDouble(token) ? token : `"${token}"`,
  );
  return quoted.length === text.length ? value : JSON.parse(quoted);
}

function fitsDouble(token: string): boolean {
  return /^-?\d+$/.test(token) ? Number.isSafeInteger(Number(token)) : isSafeNumber(token);
}
