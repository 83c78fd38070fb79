import { fitShape, shapeOf } from "../../extract/shape.js";
import type { Span } from "../../extract/span.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import { overlaps } from "../reading.js";
import { isLabel, type Search } from "./offer.js";

const ONLY_COUNTS = /^(?:both|pair|couple|twice|dozen)$/i;

const bare = (code: string): string => code.replace(/[^\p{L}\d]/gu, "").toUpperCase();
const pictureOf = (code: string): string => bare(code).replace(/\p{L}/gu, "A").replace(/\d/g, "9");

/** Codes that are spoken or typed in pieces, each joined up: "seventy seven thirty three", "ORD 7 7 3 3". */
export function dictatedIn({ slot, reading, asked }: Search): Span<string>[] {
  const { text, tokens } = reading;
  const { schema } = slot;
  const { examples } = shapeOf(schema);
  const prefixes = shapeOf(schema).prefixes.map(bare);
  const spelled = new Map(
    reading.numbers
      .filter(({ spelled, ordinal, article, text }) => spelled && !ordinal && !article && !ONLY_COUNTS.test(text))
      .map((number) => [number.start, number]),
  );
  const runs: Span<string>[] = [];
  for (const token of tokens) {
    const last = runs.at(-1);
    if (last && last.end > token.start) continue;
    const written = text.slice(token.start, token.end);
    const number = spelled.get(token.start);
    const letters = /^(?:[A-Z]{1,4}|[b-z])$/.test(written) && (written.length === 1 || !isLabel(slot, token));
    const isPiece = letters || /\d/.test(written) || prefixes.includes(bare(written));
    if ((!number && !isPiece) || /^i$/i.test(written) || (!asked && reading.inDate(token))) continue;
    const { start, end } = number ?? token;
    const value = String(number?.value ?? written);
    const gap = last ? text.slice(last.end, start) : "";
    // Speech recognition puts commas between digits.
    const goesOn = /^[ -]+$/.test(gap) || (gap === ", " && /^\d\d?$/.test(value) && examples.length > 0);
    if (last && goesOn) Object.assign(last, { end, value: last.value + value, text: text.slice(last.start, end) });
    else runs.push({ start, end, value, text: text.slice(start, end) });
  }
  // A run that a single code covers was not broken up, and one with a whole code in it holds more than a code.
  return runs.filter(
    (run) =>
      /\d/.test(run.value) &&
      run.text !== run.value &&
      !reading.codes.some(
        (code) =>
          overlaps(code, run) &&
          (code.text === run.text || (code.kind === "code" && /\d$|-/.test(run.text) && laidOut(code.value, schema))),
      ),
  );
}

/** The code with the prefix and separators of an example that is built just like it. */
export function laidOut(code: string, schema: JsonSchema): string | undefined {
  const { examples, prefixes } = shapeOf(schema);
  for (const whole of ["", ...prefixes].map((prefix) => bare(prefix + code))) {
    const example = examples.find((one) => pictureOf(one) === pictureOf(whole));
    const letters = [...whole];
    const fit =
      example &&
      fitShape(
        example.replace(/[\p{L}\d]/gu, () => letters.shift() ?? ""),
        schema,
      );
    if (fit && (fit.match === "exact" || prefixes.length === 0)) return fit.value;
  }
  return undefined;
}
