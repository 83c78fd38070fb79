import { isObject } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";

/** Inside a JSON string every quote is escaped, so these match only real fields. */
const FINISH_REASON = /"finish_reason"\s*:\s*"([^"]+)"/g;
const HAS_CHOICES = /"choices"\s*:\s*\[/;
const ARGUMENTS_AS_OBJECT = /"arguments"\s*:\s*[[{]/;
const DATA_LINE = /data:(?<![^\r\n]data:)[^\r\n]*/g;

const objectsIn = (list: unknown): Record<string, unknown>[] => (Array.isArray(list) ? list.filter(isObject) : []);

/** An event's data as OpenAI's protocol has it. Errors, and text that is not JSON, are left for the SDK to report. */
function mended(data: string, finishReason: string): string {
  if (HAS_CHOICES.test(data) && !ARGUMENTS_AS_OBJECT.test(data)) return data;
  if (data.trim() === "[DONE]") return JSON.stringify({ choices: [{ finish_reason: finishReason }] });
  const chunk = data.trim() ? parseJson(data) : {};
  if (!isObject(chunk) || chunk.error) return data;
  for (const { delta } of objectsIn(chunk.choices)) {
    for (const { function: call } of objectsIn(isObject(delta) && delta.tool_calls))
      if (isObject(call) && call.arguments instanceof Object) call.arguments = JSON.stringify(call.arguments);
  }
  return JSON.stringify({ ...chunk, choices: chunk.choices ?? [] });
}

function mendedStream(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let finishReason = "stop";
  /** The line that is still arriving. */
  let rest = "";
  return new ReadableStream({
    async pull(controller): Promise<void> {
      for (;;) {
        const { done, value } = await reader.read();
        if (done) return controller.close();
        const text = decoder.decode(value, { stream: true });
        const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
        const lines = end > 0 ? rest + text.slice(0, end) : "";
        rest = lines ? text.slice(end) : rest + text;
        if (!lines) continue;
        finishReason = [...lines.matchAll(FINISH_REASON)].at(-1)?.[1] ?? finishReason;
        const events = lines.replace(DATA_LINE, (line) => `data:${mended(line.slice("data:".length), finishReason)}`);
        return controller.enqueue(Buffer.from(events));
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

/**
 * Mends three things that compatible servers do and the SDK refuses: `[DONE]` with no finish reason before it, a call's
 * `arguments` as an object, and an event with no `choices`.
 */
export function lenientFetch(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return async (url, request) => {
    const response = await fetch(url, request);
    return response.ok && response.body ? new Response(mendedStream(response.body), response) : response;
  };
}
