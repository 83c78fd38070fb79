// A signature stays valid for whoever holds a copy of the mail. These keep a copy from counting as a new request.
import { addressParser, type Email, type Header } from "postal-mime";
import { REMEMBER_MS } from "../events.js";
import type { Settings } from "./settings.js";
import { slicesOf } from "./slices.js";
import { digestOf } from "./threading.js";

/**
 * Each delivery adds its own headers, and white space can change under a signature, so neither counts. The words do,
 * since some programs reuse a Message-ID or write none.
 */
export async function fingerprintOf(mail: Partial<Email>, raw: Buffer): Promise<string> {
  const { messageId, date, subject = "", text, html = "", attachments = [] } = mail;
  const words = await Promise.all([subject, text?.trim() || html].map(withoutSpace));
  const files = attachments.map(({ content }) => Buffer.from(content as ArrayBuffer));
  return digestOf(messageId ?? date ?? raw, ...words, ...files);
}

async function withoutSpace(text: string): Promise<string> {
  let kept = "";
  for await (const slice of slicesOf(text)) kept += slice.replace(/\s+/g, "");
  return kept;
}

/** By now its first delivery may have been forgotten. */
export function isStale({ date = "" }: Partial<Email>, now: number): boolean {
  return Date.parse(date) <= now - REMEMBER_MS;
}

/** Which of `to` and `cc` hold an address of this channel. With neither, the author wrote to somebody else. */
export function headersNamingUs(headers: Header[], { address, aliases = "" }: Settings): string[] {
  const ours = new Set([address, ...aliases.split(/[\s,]+/)].filter(Boolean).map(untagged));
  const namesUs = (value: string): boolean =>
    addressParser(value, { flatten: true }).some((one) => ours.has(untagged(one.address ?? "")));
  return headers.filter(({ key, value }) => (key === "to" || key === "cc") && namesUs(value)).map(({ key }) => key);
}

function untagged(address: string): string {
  return address.toLowerCase().replace(/\+[^@]{0,64}@/, "@");
}
