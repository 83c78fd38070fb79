import { setImmediate } from "node:timers/promises";

const SLICE = 65_536;

/** Lets other work run between slices, since one pass over a large mail would hold up every visitor. */
export async function* slicesOf<Whole extends string | Buffer>(whole: Whole): AsyncGenerator<Whole> {
  for (let from = 0; from < whole.length; from += SLICE) {
    if (from > 0) await setImmediate();
    yield whole.slice(from, from + SLICE) as Whole;
  }
}
