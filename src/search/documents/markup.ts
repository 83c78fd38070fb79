import { setImmediate } from "node:timers/promises";
import { type Handler, Parser } from "htmlparser2";

const sliceLength = 32_768;

/** Parses HTML or XML a slice at a time, so that a long page does not hold up other work. */
export async function parseMarkup(markup: string, handler: Partial<Handler>, xmlMode = false): Promise<void> {
  let depth = 0;
  const parser = new Parser(
    {
      ...handler,
      onopentagname() {
        // The parser's cost for each tag grows with the depth.
        if (++depth > 2000) throw new Error("its tags are nested too deeply");
      },
      onclosetag(name, implied) {
        depth--;
        handler.onclosetag?.(name, implied);
      },
    },
    { xmlMode },
  );
  for (let from = 0; from < markup.length; from += sliceLength) {
    if (from > 0) await setImmediate();
    parser.write(markup.slice(from, from + sliceLength));
  }
  parser.end();
}
