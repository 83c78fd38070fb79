import { createHmac, randomBytes } from "node:crypto";

// https://github.com/standard-webhooks/standard-webhooks/blob/main/spec/standard-webhooks.md

const PREFIX = "whsec_";
/** How long a replaced secret still signs, so that a receiver can change over without a gap. */
const OVERLAP_MS = 86_400_000;

export interface SigningSecrets {
  current: string;
  previous?: { secret: string; until: number };
}

export function newSecrets(now: number, replaced?: SigningSecrets): SigningSecrets {
  const previous = replaced && { secret: replaced.current, until: now + OVERLAP_MS };
  return { current: PREFIX + randomBytes(32).toString("base64"), previous };
}

export function signedHeaders(
  { current, previous }: SigningSecrets,
  id: string,
  payload: string,
  now: number,
): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000));
  const signatures = [current, ...(previous && now < previous.until ? [previous.secret] : [])].map((secret) => {
    const hmac = createHmac("sha256", Buffer.from(secret.slice(PREFIX.length), "base64"));
    return `v1,${hmac.update(`${id}.${timestamp}.${payload}`).digest("base64")}`;
  });
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signatures.join(" ") };
}
