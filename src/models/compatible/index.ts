import { BASE_HEADERS } from "../../egress/download.js";
import type { Fetch } from "../../egress/fetch.js";
import { isObject } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { ModelConfig } from "../config.js";
import { refusal } from "../describe-failure.js";
import { createEventReader } from "../event-reader.js";
import type { Model, ModelEvent } from "../model.js";
import { ModelError } from "../model-error.js";
import { Completion } from "./completion.js";
import { requestBody } from "./request.js";

/** Servers word a refusal as `{ error: { message } }`, `{ error }`, `{ message }` or plain text. */
function messageIn(text: string): string {
  const body = parseJson(text);
  const error = isObject(body) ? (body.error ?? body) : undefined;
  const message = isObject(error) ? error.message : error;
  return typeof message === "string" ? message : text;
}

/** Speaks chat completions itself: the protocol is small and settled, and an SDK's streams would double a turn's CPU. */
export function compatibleModel({ model, baseUrl, apiKey }: ModelConfig, fetch: Fetch, now: () => number): Model {
  const url = `${baseUrl}/chat/completions`;
  const headers = {
    "content-type": "application/json",
    "user-agent": BASE_HEADERS["user-agent"],
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      const response = await fetch(url, { method: "POST", headers, body: requestBody(model, prompt), signal });
      if (!response.ok)
        throw refusal(response.status, messageIn(await response.text()), response.headers.get("retry-after"), now());
      if (!response.body || /html|\/json/i.test(response.headers.get("content-type") ?? "")) {
        throw new ModelError(
          "misconfigured",
          "did not answer with an event stream. Most servers' baseUrl ends in /v1.",
        );
      }

      const completion = new Completion();
      const eventsIn = createEventReader();
      for await (const bytes of response.body) {
        for (const data of eventsIn(bytes)) {
          const text = data && completion.read(data);
          if (text) yield { type: "text", text };
        }
      }
      yield* completion.end();
    },
  };
}
