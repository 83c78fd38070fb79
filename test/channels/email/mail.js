import { generateKeyPairSync, randomUUID } from "node:crypto";
import { dkimSign } from "mailauth/lib/dkim/sign.js";

export const ADA = "ada@customer.example";
export const HELP = "help@shop.example";

const TODAY = new Date().toUTCString();

const { publicKey, privateKey } = generateKeyPairSync("rsa", {
  modulusLength: 2048,
  publicKeyEncoding: { type: "spki", format: "der" },
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
});

const POLICIES = {
  "_dmarc.customer.example": "v=DMARC1; p=reject",
  "_dmarc.other.example": "v=DMARC1; p=none",
  "_dmarc.strict.example": "v=DMARC1; p=reject; adkim=s",
};

/** The only DNS that these tests have. Every domain publishes the same key. */
export async function lookupText(name) {
  if (name.endsWith("broken.example")) throw Object.assign(new Error(name), { code: "ESERVFAIL" });
  if (name.startsWith("s1._domainkey.")) return [[`v=DKIM1; k=rsa; p=${publicKey.toString("base64")}`]];
  if (POLICIES[name]) return [[POLICIES[name]]];
  throw Object.assign(new Error(name), { code: "ENOTFOUND" });
}

/** A message from Ada. A header that is `undefined` is left out. */
export function mail(body, headers = {}) {
  const all = {
    From: `Ada Lovelace <${ADA}>`,
    To: HELP,
    Subject: "Hello",
    Date: TODAY,
    "Message-ID": `<${randomUUID()}@customer.example>`,
    ...headers,
  };
  const lines = Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`));
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(`${body}\n`.replace(/\r?\n/g, "\r\n"));
  return Buffer.concat([Buffer.from(`${lines.join("")}\r\n`), bytes]);
}

export function multipart(parts, headers = {}, type = "mixed") {
  const body = `${parts.map((part) => `--edge\n${part}\n`).join("")}--edge--`;
  return mail(body, { "Content-Type": `multipart/${type}; boundary=edge`, ...headers });
}

/** The answer to a parsed mail of ours, with that mail quoted under it. */
export function replyTo(parent, text, headers = {}) {
  const quoted = parent.text.replace(/^/gm, "> ");
  return mail(`${text}\n\nOn Mon, 4 Jan 2027 at 09:01, Shop <${HELP}> wrote:\n${quoted}`, {
    Subject: parent.subject,
    "In-Reply-To": parent.messageId,
    References: `${parent.references} ${parent.messageId}`,
    ...headers,
  });
}

export async function signed(raw, signingDomain = "customer.example", { headerList, ...options } = {}) {
  const signatureData = [{ signingDomain, selector: "s1", privateKey, ...options }];
  const { signatures, errors } = await dkimSign(raw, { signatureData, headerList });
  if (errors.length > 0) throw errors[0].err;
  return Buffer.concat([Buffer.from(signatures), raw]);
}

export const withHeader = (line, raw) => Buffer.concat([Buffer.from(`${line}\r\n`), raw]);
