import { BASE_HEADERS } from "../../egress/download.js";
import { UnresolvedError } from "../../egress/egress-error.js";
import type { Delivery } from "../../egress/send.js";
import type { Json } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { Link, SendResult } from "../adapter.js";
import { type Failure, failureOf } from "./failure.js";
import { at } from "./fields.js";
import type { MetaSettings } from "./settings.js";

const TIMEOUT_MS = 15_000;
const MOST_BYTES = 65_536;

/** A request with the access token. It is a POST if it has a body. */
export function requestWithToken(link: Link<MetaSettings>, url: URL, maxBytes: number, json?: Json): Promise<Delivery> {
  const headers = { ...BASE_HEADERS, authorization: `Bearer ${link.settings.access_token}` };
  const request = json
    ? { method: "POST", headers: { ...headers, "content-type": "application/json" }, body: JSON.stringify(json) }
    : { method: "GET", headers, repeatable: true };
  const target = { origin: url.origin, path: url.pathname + url.search };
  return link.transport.send({ ...request, ...target }, { timeoutMs: TIMEOUT_MS, maxBytes });
}

/** `path` is under the API's version, or under its origin if it begins with a slash. */
export async function callGraph(
  link: Link<MetaSettings>,
  path: string,
  json?: Json,
): Promise<{ answer?: Json; failure?: Failure }> {
  const delivery = await requestWithToken(link, new URL(path, `${link.settings.api_url}/`), MOST_BYTES, json);
  if (delivery.error) {
    const { error, sent } = delivery;
    const isRefused = error.code === "egress_refused" && !(error instanceof UnresolvedError);
    const status = sent ? "outcome_unknown" : isRefused ? "failed" : "later";
    return { failure: { status, error: error.message, isFault: isRefused } };
  }
  const { status, body } = delivery.response;
  const answer = parseJson(body.toString());
  const error = at(answer, "error");
  return status < 300 && !error ? { answer } : { failure: failureOf(error, status) };
}

export async function sendMessage(
  link: Link<MetaSettings>,
  account: string,
  message: Json,
  idIn: (answer: Json | undefined) => string | undefined,
): Promise<SendResult> {
  const { answer, failure } = await callGraph(link, `${account}/messages`, message);
  const id = idIn(answer);
  if (id) return { status: "sent", id };
  return failure ?? { status: "outcome_unknown", error: "The answer had no message id in it." };
}
