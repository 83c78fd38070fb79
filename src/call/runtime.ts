import { setTimeout } from "node:timers/promises";
import { createTransport, type Transport, type TransportOptions } from "../egress/transport.js";
import type { AuditSink } from "./audit.js";
import { TokenCache } from "./request/token-cache.js";
import { ResponseCache } from "./response/cache.js";
import { Slots } from "./slots.js";

export interface RuntimeOptions extends TransportOptions {
  /** Calls in flight across all tools; 256 when left out. */
  maxCalls?: number;
  audit?: AuditSink;
  /** Unix milliseconds. */
  now?: () => number;
  /** The pause between a job's polls. It ends early, without an error, when the signal aborts. */
  sleep?: (ms: number, signal?: AbortSignal) => Promise<void>;
  /** Told whenever a write empties cached responses, so that other processes can empty theirs. */
  onWrite?: (workspaceId: string, origin: string) => void;
  /** Told when the audit sink or another of your callbacks throws. The call keeps its result. */
  onError?: (error: unknown) => void;
}

/** What outlives a toolbox. Everything in it is keyed by workspace, so one runtime serves a whole process. */
export interface Runtime extends Pick<RuntimeOptions, "audit" | "onWrite" | "onError"> {
  transport: Transport;
  tokens: TokenCache;
  responses: ResponseCache;
  slots: Slots;
  maxCalls: number;
  now(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export function createRuntime(options: RuntimeOptions = {}): Runtime {
  const { maxCalls = 256, audit, onWrite, onError, now = () => Date.now(), sleep = pause } = options;
  if (audit && typeof audit.record !== "function") throw new TypeError("audit must be an object with record(entry).");
  if (!(maxCalls >= 1)) throw new TypeError("maxCalls must be 1 or more.");
  const transport = createTransport(options);
  return {
    transport,
    tokens: new TokenCache(now),
    responses: new ResponseCache(now),
    slots: new Slots(),
    maxCalls,
    audit,
    onWrite,
    onError,
    now,
    sleep,
    close: () => transport.close(),
  };
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => {});
}
