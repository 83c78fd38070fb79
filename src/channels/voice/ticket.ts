import { jwtVerify, SignJWT } from "jose";
import type { ChannelSettings } from "../../api/channels.js";
import type { Visitor } from "../../protocol/visitor.js";
import type { Link } from "../adapter.js";

export type VoiceLink = Link<ChannelSettings<"voice">>;

/** What a signed webhook said of a call. The socket's own first frame has no attestation, and is not believed. */
export interface Ticket {
  call: string;
  /** Counts the sockets of one call, from 0. */
  leg: number;
  phone?: string;
  attested: boolean;
  /** The caller is back from a transfer that nobody picked up. */
  unanswered?: true;
}

const LIFETIME_MS = 60_000;

function keyOf({ webhookUrl, settings }: VoiceLink): Buffer {
  return Buffer.from(`${settings.auth_token} ticket ${webhookUrl}`);
}

export function issueTicket(link: VoiceLink, ticket: Ticket): Promise<string> {
  return new SignJWT({ ...ticket })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime(new Date(link.now() + LIFETIME_MS))
    .sign(keyOf(link));
}

export function readTicket(link: VoiceLink, token: string): Promise<Ticket | undefined> {
  return jwtVerify<Ticket>(token, keyOf(link), { algorithms: ["HS256"], currentDate: new Date(link.now()) }).then(
    ({ payload }) => payload,
    () => undefined,
  );
}

/** Anybody can show any number, so one that is not attested is never the visitor's id. */
export function callerOf({ call, phone, attested }: Ticket): Visitor {
  if (attested && phone) return { id: phone, verified: true, phone, identitySource: "voice_attested" };
  return { id: `call_${call}`, verified: false, phone };
}
