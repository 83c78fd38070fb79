import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";

/** Reads one stream of server-sent events: takes its next bytes, and gives the data of the events that they complete. */
export function createEventReader(): (bytes: Uint8Array) => string[] {
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  const decoder = new StringDecoder();
  return (bytes) => {
    parser.feed(decoder.write(bytes));
    return arrived.splice(0);
  };
}
