import { setImmediate } from "node:timers/promises";
import { findDates } from "../dates.js";
import { parserFor } from "./parser.js";
import { inPlainEnglish } from "./plain-english.js";

/** V8 compiles a pattern at its first use, again at its second, and once more for text beyond Latin-1. */
const SAMPLES = ["on Friday at 3pm", "in 2 days", "у п’ятницю о 3"];

let prepared: Promise<void> | undefined;

/** Does the one-off work of reading dates in short steps. Left to the first `findDates`, it holds the event loop. */
export function prepareDates(): Promise<void> {
  prepared ??= inSteps();
  return prepared;
}

async function inSteps(): Promise<void> {
  const steps = [
    () => parserFor(false),
    () => inPlainEnglish("", "en"),
    ...SAMPLES.map((sample) => () => findDates(sample)),
  ];
  for (const step of steps) {
    await setImmediate();
    step();
  }
}
