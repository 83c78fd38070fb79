import { Readable } from "node:stream";
import type { DKIMResult } from "mailauth";
import type { Header } from "postal-mime";
import type { LookupText } from "../../egress/transport.js";
import { reportsDmarcPass } from "./authentication-results.js";
import { slicesOf } from "./slices.js";

export interface Checks {
  /** The server whose `Authentication-Results` is believed. */
  receivingServer?: string;
  /** The headers that name us as a recipient. */
  naming: string[];
  lookupText: LookupText;
}

/** mailauth gives these too, though its types leave them out. */
type Signature = DKIMResult & { algo?: string; signingHeaders?: { keys: string } };

/** DKIM covers the lowest of each, and a reader takes the highest, so a second one may be anybody's. */
const SINGLE = [
  "from",
  "to",
  "cc",
  "date",
  "subject",
  "content-type",
  "content-transfer-encoding",
  "in-reply-to",
  "references",
];
const MUST_BE_SIGNED = ["from", "subject"];
const MOST_SIGNATURES = 6;

/** Whether the domain of the one `From` address stands behind this message. */
export async function passesDmarc(raw: Buffer, headers: Header[], from: string, checks: Checks): Promise<boolean> {
  if (SINGLE.some((name) => headers.filter(({ key }) => key === name).length > 1)) return false;
  const domain = from.slice(from.lastIndexOf("@") + 1);
  if (checks.receivingServer && reportsDmarcPass(headers, checks.receivingServer, domain)) return true;

  const signatures = headers.filter(({ key }) => key === "dkim-signature");
  // Each costs a lookup and a pass over the body. With `l=`, anyone can add to that body.
  if (signatures.length === 0 || signatures.length > MOST_SIGNATURES) return false;
  if (signatures.some(({ value }) => /(?:^|;)\s*l\s*=/i.test(value))) return false;
  const required = MUST_BE_SIGNED.filter((name) => headers.some(({ key }) => key === name));
  return hasAlignedSignature(raw, from, domain, required, checks).catch(() => false);
}

/** SPF has no part in it: only the server that took the message knows which address it came from. */
async function hasAlignedSignature(
  raw: Buffer,
  from: string,
  domain: string,
  required: string[],
  { naming, lookupText: resolver }: Checks,
): Promise<boolean> {
  const [{ dkimVerify }, { dmarc }] = await Promise.all([
    import("mailauth/lib/dkim/verify.js"),
    import("mailauth/lib/dmarc/index.js"),
  ]);
  const { headerFrom, results } = await dkimVerify(Readable.from(slicesOf(raw)), { resolver });
  // Two parsers have read the address, and they must agree.
  if (headerFrom.join().toLowerCase() !== from) return false;
  const signers = results.filter((one) => isSound(one, required, naming)).map((one) => one.signingDomain.toLowerCase());
  if (signers.length === 0) return false;
  const verdict = await dmarc({ headerFrom: from, dkimDomains: signers.map((one) => ({ domain: one })), resolver });
  if (verdict === false || verdict.status.result !== "pass") return false;
  // mailauth 4 falls back to relaxed alignment where the domain asks for strict.
  return !verdict.alignment.dkim.strict || signers.includes(domain);
}

/** RFC 8301 retired SHA-1. */
function isSound({ status, algo, signingHeaders }: Signature, required: string[], naming: string[]): boolean {
  const signed = signingHeaders?.keys.toLowerCase().split(/\s*:\s*/) ?? [];
  const isWhole = !status.underSized && required.every((name) => signed.includes(name));
  // Anyone can add a Cc to a mail whose signed To is another's. Some large providers sign no recipient at all.
  const isForUs = !signed.includes("to") || naming.some((name) => signed.includes(name));
  return status.result === "pass" && /-sha256$/i.test(algo ?? "") && isWhole && isForUs;
}
