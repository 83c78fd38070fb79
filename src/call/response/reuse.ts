import type { ResponseHeaders } from "../../egress/flight.js";
import { headerOf } from "../../egress/send.js";
import type { Call } from "../call-state.js";
import type { Answer } from "../read-body.js";
import type { Draft } from "../request/draft.js";
import type { Shelf } from "./cache.js";

/** Where this call's response may be looked for and kept, if anywhere. A lookup is always read afresh. */
export function shelfFor({ tool, context, runtime, indirect }: Call, draft: Draft): Shelf | undefined {
  const cacheable =
    draft.method === "GET" && draft.effect === "read" && !tool.definition.job && context.channel !== "test";
  return cacheable && !indirect ? runtime.responses.shelf(tool.settings.workspaceId, draft.origin) : undefined;
}

export function reuse(call: Call, draft: Draft, shelf: Shelf): Answer | undefined {
  if (!shelf.used) return undefined;
  const { responses } = call.runtime;
  const shared = call.tool.profile.personal ? undefined : responses.get(shelf, keyOf(call, draft, false));
  const json = shared === undefined ? responses.get(shelf, keyOf(call, draft, true)) : shared;
  return json === undefined ? undefined : { status: 200, json, truncated: false, cached: true };
}

/** Keeps an answer for as long as its headers say, and never by guessing. */
export function keep(call: Call, draft: Draft, shelf: Shelf, answer: Answer, headers: ResponseHeaders): void {
  const control = headerOf(headers, "cache-control")?.toLowerCase();
  if (!control || answer.status !== 200 || answer.truncated) return;
  if (/no-store|no-cache/.test(control) || headerOf(headers, "vary")?.includes("*")) return;

  const { visitor, userToken, conversationId } = call.context;
  const isPrivate = control.includes("private");
  if (isPrivate && !visitor && !userToken && !conversationId) return;
  const maxAge = (isPrivate ? null : /s-maxage="?(\d+)/.exec(control)) ?? /max-age="?(\d+)/.exec(control);
  const seconds = Number(maxAge?.[1]) - Number(headerOf(headers, "age") ?? 0);
  if (seconds > 0)
    call.runtime.responses.set(
      shelf,
      keyOf(call, draft, isPrivate || call.tool.profile.personal),
      answer.json,
      seconds,
    );
}

function keyOf({ tool, context, id }: Call, { path, headers }: Draft, personal: boolean): string {
  const { visitor, userToken, conversationId, channel = "website" } = context;
  const who = personal ? [visitor ?? conversationId, userToken, channel] : null;
  return JSON.stringify([tool.plan.fingerprint, path, headers, who]).replaceAll(id, "");
}
