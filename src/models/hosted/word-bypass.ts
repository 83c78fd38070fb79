import type { Fetch } from "../../egress/fetch.js";
import { isObject, type JsonObject } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";
import { createEventReader } from "../event-reader.js";

/** Gives the text of an event that holds a piece of the reply and nothing else. */
export type WordsIn = (event: JsonObject) => unknown;

/**
 * Takes the reply's words out of an event stream before its SDK sees it. An SDK passes each event through a schema and
 * several web streams, which for a hundred tokens is about a quarter of a turn's CPU. It still reads all else.
 */
export function bypassingWords(fetch: Fetch, wordsIn: WordsIn, onWords: (words: string) => void): Fetch {
  return async (url, request) => {
    const response = await fetch(url, request);
    if (!response.ok || !response.body) return response;
    const eventsIn = createEventReader();
    const rest = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, controller): void {
        let others = "";
        for (const data of eventsIn(bytes)) {
          const event = parseJson(data);
          const words = isObject(event) && wordsIn(event);
          if (typeof words === "string") onWords(words);
          else others += `data: ${data.replaceAll("\n", "\ndata: ")}\n\n`;
        }
        if (others) controller.enqueue(Buffer.from(others));
      },
    });
    return new Response(response.body.pipeThrough(rest), response);
  };
}
