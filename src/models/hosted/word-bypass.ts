import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import type { Fetch } from "../../egress/fetch.js";
import { isObject, type JsonObject } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";

/** Gives the text of an event that holds a piece of the reply and nothing else. */
export type WordsIn = (event: JsonObject) => unknown;

/**
 * Takes the reply's words out of an event stream before its SDK sees it. An SDK passes each event through a schema and
 * several web streams, which for a hundred tokens costs more than the rest of the turn. It still reads all else.
 */
export function bypassingWords(fetch: Fetch, wordsIn: WordsIn, onWords: (words: string) => void): Fetch {
  return async (url, request) => {
    const response = await fetch(url, request);
    if (!response.ok || !response.body) return response;
    const decoder = new StringDecoder();
    let others = "";
    const parser = createParser({
      onEvent({ data }): void {
        const event = parseJson(data);
        const words = isObject(event) && wordsIn(event);
        if (typeof words === "string") onWords(words);
        else others += `data: ${data.replaceAll("\n", "\ndata: ")}\n\n`;
      },
    });
    const rest = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, controller): void {
        parser.feed(decoder.write(bytes));
        if (others) controller.enqueue(Buffer.from(others));
        others = "";
      },
    });
    return new Response(response.body.pipeThrough(rest), response);
  };
}
