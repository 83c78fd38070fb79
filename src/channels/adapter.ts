import type { ChannelTest } from "../api/channels.js";
import type { Transport } from "../egress/transport.js";
import type { Card } from "../protocol/card.js";
import type { Json, JsonObject } from "../protocol/json.js";
import type { Citation } from "../protocol/turn-event.js";
import type { ChannelEvent } from "./events.js";

/** One workspace's connection to a vendor. */
export interface Link<Settings = JsonObject> {
  /** With the secrets. */
  settings: Settings;
  webhookUrl: string;
  transport: Transport;
  tokens: Tokens;
  now(): number;
}

/** The server's cache of OAuth access tokens. */
export interface Tokens {
  get(key: string): string | undefined;
  fetch(key: string, issue: () => Promise<{ value: string; lifeMs: number }>): Promise<string>;
  drop(key: string, value: string): void;
}

export interface WebhookRequest {
  method: string;
  /** What follows the webhook's own address: nothing, or a path such as `/after`. */
  path: string;
  /** With its `?`, exactly as it came. */
  search: string;
  header(name: string): string | undefined;
  body: Buffer;
}

/** It goes to the vendor once the events are stored. */
export interface WebhookAnswer {
  status: number;
  body: string;
  /** `text/plain` when left out. */
  type?: string;
  events?: ChannelEvent[];
}

/** A message for the visitor. */
export interface Outgoing {
  /** The same in every attempt. */
  id: string;
  /** Markdown, without the lines that only repeat the card. */
  text: string;
  card?: Card;
  citations?: Citation[];
  /** "Source" in the visitor's language. It goes before a citation that has no link, and without it none is shown. */
  sourceLabel?: string;
  /** `yes` and `no` are in the visitor's language. */
  approval?: { id: string; yes: string; no: string };
  /** `prompt` is "Choose" in the visitor's language. Where the channel needs a numbered list, `text` ends with it. */
  choices?: { labels: string[]; prompt: string };
  by: "assistant" | "member";
}

/** What one request to the vendor carries. */
export interface Part {
  text: string;
}

export type SendResult =
  | { status: "sent"; id: string }
  /** `later` and `failed` say that it was certainly not sent. `isFault` marks a cause that stops every send. */
  | { status: "later" | "failed" | "outcome_unknown"; error: string; isFault?: boolean };

export interface Sending<Settings = JsonObject, Route = Json, Piece extends Part = Part> {
  /** How long after the visitor's last message the vendor takes one of ours. */
  windowMs?: number;
  /** Gives the same parts for the same message, since a later attempt goes on after those that were sent. */
  compose(message: Outgoing): Piece[];
  send(link: Link<Settings>, route: Route, part: Piece): Promise<SendResult>;
}

export interface SecretRule<Settings = JsonObject> {
  optional?: true;
  /** The host that receives it. When this changes, the secret has to be typed again. */
  goesTo?(settings: Settings): string | undefined;
}

/** A field of the settings, and what is wrong with it. */
export interface Refusal {
  path: string;
  message: string;
}

/** A connection that stays open from one round of upkeep to the next. */
export interface HeldConnection {
  readonly isOpen: boolean;
  close(): void;
}

export interface Upkeep {
  /** What was last saved, or `null` after a change to the settings. */
  state: Json;
  /** Goes up with each change to the settings. */
  revision: number;
  fault: string | null;
  /** Aborts when the server begins to stop. The round is then done again at the next start. */
  stopping: AbortSignal;
  /** Gives the connection that is held for these settings, or opens one. It may call `wake` for a round at once. */
  hold<Held extends HeldConnection>(open: (wake: () => void) => Promise<Held>): Promise<Held>;
  /** Resolves when they are stored. */
  receive(events: ChannelEvent[]): Promise<void>;
  save(changes: { state?: Json; secrets?: Record<string, string>; fault?: string | null }): Promise<void>;
}

/** Translates between one vendor's wire format and ours. It stores nothing and decides nothing. */
export interface Adapter<Settings = JsonObject, Route = Json, Piece extends Part = Part> {
  secrets: Record<string, SecretRule<Settings>>;
  /** What is wrong with settings that have the right shape. */
  check?(link: Link<Settings>): Refusal[];
  /** Reaches the vendor and sends nobody a message. */
  test(link: Link<Settings>): Promise<ChannelTest>;
  /** Checks the signature before it reads anything. */
  webhook(link: Link<Settings>, request: WebhookRequest): WebhookAnswer | Promise<WebhookAnswer>;
  /** Which of the operator's limits a webhook's body has, when it is not `webhook_bytes`. */
  bodyLimit?: "mail_bytes";
  /** How long to wait for more before a message is answered. */
  gatherMs?: number;
  /** Left out where replies go down a live connection. */
  sending?: Sending<Settings, Route, Piece>;
  /** How long a message waits for a live connection to take it, before it has failed. */
  liveWaitMs?: number;
  /** Gives an attachment's bytes, or throws an error whose message a member may read. */
  download?(link: Link<Settings>, source: Json, maxBytes: number): Promise<Buffer>;
  /** Recurring work, on one server at a time, from the moment of a save. Gives the pause before its next round. */
  upkeep?(link: Link<Settings>, upkeep: Upkeep): Promise<number | undefined>;
  /** Its state outlives a change to the settings, as a place in a mailbox outlives a new password. */
  keepsState?: true;
}
