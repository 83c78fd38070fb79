import { isSafeNumber } from "lossless-json";
import type { Json } from "./json.js";

/** Sixteen digits or a three-digit exponent. It also matches inside strings, which only costs time. */
const LONG_NUMBER = /(?:^|[:,[\s])(-?\d(?:[\d.]{15}|[\d.]{0,14}[eE][+-]?\d{3})[\d.eE+-]*)/g;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Gives `undefined` for text that is not JSON. A number that a double cannot hold becomes a string of its digits. */
export function parseJson(text: string): Json | undefined {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!mayLoseDigits(text)) return value;
  const quoted = text.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') || fitsDouble(token) ? token : `"${token}"`,
  );
  return quoted.length === text.length ? value : JSON.parse(quoted);
}

function mayLoseDigits(text: string): boolean {
  LONG_NUMBER.lastIndex = 0;
  for (let found = LONG_NUMBER.exec(text); found; found = LONG_NUMBER.exec(text)) {
    if (!fitsDouble(found[1] ?? "")) return true;
  }
  return false;
}

function fitsDouble(token: string): boolean {
  if (/^-?\d+$/.test(token)) return Number.isSafeInteger(Number(token));
  return isSafeNumber(token);
}
