import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { suggest } from "../extract/suggest.js";
import type { ServerOptions } from "../server/server.js";
import { DEFAULT_LIMITS, type Limits } from "../workspace/limits.js";
import { CommandError } from "./command-error.js";
import type { EgressFlags, ModelFlags } from "./options.js";
import type { StoreFlags } from "./store-options.js";

export interface ServeFlags extends StoreFlags, EgressFlags, ModelFlags {
  demo?: boolean;
  port?: string;
  host?: string;
  publicUrl?: string;
  trustProxy?: string[];
  smtpUrl?: string;
  mailFrom?: string;
  maxCalls?: string;
  limit?: string[];
  logLevel?: string;
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];
/** Timers hold 32 bits of milliseconds, and fire at once when given more. */
const MAX_SECONDS = 2_000_000;

type ServeSettings = Pick<ServerOptions, "host" | "port" | "publicUrl" | "trustProxy" | "smtpUrl" | "mailFrom"> & {
  limits: Limits;
  logLevel: string;
  maxCalls?: number;
};

/** Checks every flag before anything is opened. An empty variable counts as not set. */
export function settingsOf(flags: ServeFlags): ServeSettings {
  const logLevel = flags.logLevel?.toLowerCase() || (flags.demo ? "warn" : "info");
  if (!LOG_LEVELS.includes(logLevel)) throw new CommandError(`--log-level takes one of: ${LOG_LEVELS.join(", ")}.`);
  if (flags.smtpUrl && !/^smtps?:$/.test(URL.parse(flags.smtpUrl)?.protocol ?? "")) {
    throw new CommandError("--smtp-url takes an address such as smtps://user:password@mail.example.com:465.");
  }
  if (flags.mailFrom && !flags.mailFrom.includes("@")) {
    throw new CommandError("--mail-from takes an address such as help@example.com.");
  }
  return {
    host: flags.host?.replace(/^\[|\]$/g, "") || "127.0.0.1",
    port: wholeNumber("--port", flags.port || "8787", 0, 65_535),
    publicUrl: flags.publicUrl ? originOf(flags.publicUrl) : undefined,
    trustProxy: itemsOf(flags.trustProxy).map(proxyAddress),
    smtpUrl: flags.smtpUrl || undefined,
    mailFrom: flags.mailFrom || undefined,
    limits: { ...DEFAULT_LIMITS, ...Object.fromEntries(itemsOf(flags.limit).map(limitOf)) },
    logLevel,
    maxCalls: flags.maxCalls ? wholeNumber("--max-calls", flags.maxCalls, 1, 1_000_000) : undefined,
  };
}

function itemsOf(lists: string[] = []): string[] {
  return lists.flatMap((list) => list.match(/[^\s,]+/g) ?? []);
}

function wholeNumber(flag: string, text: string, least: number, most: number): number {
  const value = /^\d[\d_]*$/.test(text.trim()) ? Number(text.replaceAll("_", "")) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new CommandError(`${flag} takes a whole number from ${least} to ${most}, not "${text}".`);
}

function originOf(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new CommandError("--public-url takes an address with no path, such as https://help.example.com.");
}

function proxyAddress(text: string): string {
  if (isIP(text) || ipaddr.isValidCIDR(text)) return text;
  throw new CommandError(`--trust-proxy takes the proxy's IP address or range, such as 10.0.0.0/8, not "${text}".`);
}

function limitOf(pair: string): [string, number] {
  const [written = "", ...value] = pair.split("=");
  const name = written.toLowerCase().replaceAll("-", "_");
  const names = Object.keys(DEFAULT_LIMITS);
  if (!names.includes(name)) {
    const hint = suggest(name, names) || ` The limits are: ${names.join(", ")}.`;
    throw new CommandError(`--limit: there is no limit named "${written}".${hint}`);
  }
  const most = name.endsWith("_seconds") ? MAX_SECONDS : Number.MAX_SAFE_INTEGER;
  return [name, wholeNumber(`--limit ${name}`, value.join("="), 1, most)];
}
