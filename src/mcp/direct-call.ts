import type { IncomingHttpHeaders } from "node:http";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { isObject } from "../protocol/json.js";
import { type Meta, SERVER_INFO } from "./service.js";

const CURRENT = "2026-07-28";
/** The first of these sent no version header. */
const EARLIER: unknown[] = [undefined, "2025-03-26", "2025-06-18", "2025-11-25"];
const META = "io.modelcontextprotocol";

export interface DirectCall {
  id: string | number;
  name: string;
  args: unknown;
  meta: Meta;
  isCurrent: boolean;
}

/**
 * A plain, well-formed `tools/call`, which is answered without the library: its handler costs several times the call.
 * Anything else is left to the library, which knows the right error for it.
 */
export function readDirectCall(headers: IncomingHttpHeaders, message: unknown): DirectCall | undefined {
  if (!isObject(message) || message.method !== "tools/call" || message.jsonrpc !== "2.0") return undefined;
  const { id, params } = message;
  if (!isObject(params) || !(typeof id === "string" || (typeof id === "number" && Number.isSafeInteger(id)))) {
    return undefined;
  }
  const { name, arguments: args = {}, _meta: meta = {} } = params;
  if (typeof name !== "string" || !isObject(args) || !isObject(meta)) return undefined;
  if (!headers["content-type"]?.startsWith("application/json")) return undefined;

  const version = headers["mcp-protocol-version"];
  const claimed = meta[`${META}/protocolVersion`];
  const isCurrent =
    version === CURRENT &&
    claimed === CURRENT &&
    headers["mcp-method"] === "tools/call" &&
    headers["mcp-name"] === name &&
    isObject(meta[`${META}/clientCapabilities`]);
  const isEarlier = claimed === undefined && EARLIER.includes(version);
  return isCurrent || isEarlier ? { id, name, args, meta, isCurrent } : undefined;
}

export function directAnswer({ id, isCurrent }: DirectCall, outcome: CallToolResult): string {
  const result = isCurrent
    ? { ...outcome, resultType: "complete", _meta: { ...outcome._meta, [`${META}/serverInfo`]: SERVER_INFO } }
    : outcome;
  return JSON.stringify({ jsonrpc: "2.0", id, result });
}
