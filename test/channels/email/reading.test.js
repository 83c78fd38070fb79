import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readMail } from "../../../src/channels/email/read-mail.js";
import { ADA, HELP, lookupText, mail, multipart, signed, withHeader } from "./mail.js";

const EVE = "eve@other.example";
const read = async (raw, settings) =>
  readMail({ settings: { address: HELP, ...settings }, transport: { lookupText }, now: Date.now }, await raw);
const isVerified = async (raw, settings) => (await read(raw, settings)).peer.visitor.verified;
const from = (address) => mail("Hi", { From: address });
const edited = async (raw, old, text) => Buffer.from((await raw).toString().replace(old, text));

describe("our own DMARC check", () => {
  test("an aligned signature proves the From address", async () => {
    expect((await read(signed(from("Ada <ADA@Customer.example>")))).peer.visitor).toEqual({
      id: ADA,
      email: ADA,
      name: "Ada",
      verified: true,
      identitySource: "email_dmarc",
    });
  });

  test.each([
    ["a subdomain's signature", () => signed(from(ADA), "mail.customer.example")],
    ["an exact signature under a strict policy", () => signed(from("a@strict.example"), "strict.example")],
    ["a second signature by a relay", async () => signed(await signed(from(ADA)), "other.example")],
    ["our address in a signed Cc", () => signed(mail("Hi", { To: EVE, Cc: "Shop <Help+orders@shop.example>" }))],
    ["a signer that signs no recipient", () => signed(from(ADA), undefined, { headerList: "from:subject" })],
    ["line endings that a relay changed", () => edited(signed(from(ADA)), /\r\n/g, "\n")],
  ])("passes with %s", async (_, make) => expect(await isVerified(make())).toBe(true));

  test.each([
    ["no signature", () => from(ADA)],
    ["another domain's signature", () => signed(from(ADA), "other.example")],
    ["a look-alike's signature", () => signed(from(ADA), "customer.example.other.example")],
    ["a domain with no policy", () => signed(from("a@plain.example"), "plain.example")],
    ["a subdomain's signature under a strict policy", () => signed(from("a@strict.example"), "x.strict.example")],
    ["a resolver that fails", () => signed(from("a@broken.example"), "broken.example")],
    ["a changed body", () => edited(signed(from(ADA)), "\r\nHi", "\r\nHo")],
    ["a changed From", () => edited(signed(from("eve@customer.example")), "eve@", "ada@")],
    ["a second From", async () => withHeader(`From: ${ADA}`, await signed(from("eve@customer.example")))],
    ["a letter that only looks like K", () => signed(from("\u212Aim@customer.example"))],
    ["two addresses in From", () => signed(from(`${ADA}, eve@customer.example`))],
    ["a second Subject", async () => withHeader("Subject: Cancel it all", await signed(from(ADA)))],
    ["a Subject added later", async () => withHeader("Subject: x", await signed(mail("Hi", { Subject: undefined })))],
    ["an unsigned From", () => signed(from(ADA), undefined, { headerList: "to:subject" })],
    ["a partly signed body", () => signed(from(ADA), undefined, { maxBodyLength: 2 })],
    ["a mail that was written to somebody else", () => signed(mail("Hi", { To: EVE }))],
    ["our address in a name", () => signed(mail("Hi", { To: `"${HELP}" <${EVE}>` }))],
    ["our address in a second To", async () => withHeader(`To: ${HELP}`, await signed(mail("Hi", { To: EVE })))],
    ["our address in an added Cc", async () => withHeader(`Cc: ${HELP}`, await signed(mail("Hi", { To: EVE })))],
    ["a date past the memory of repeats", () => signed(mail("Hi", { Date: "Mon, 6 Jan 2020 09:00:00 +0000" }))],
    ["SHA-1", () => signed(from(ADA), undefined, { algorithm: "rsa-sha1" })],
  ])("fails with %s", async (_, make) => expect(await isVerified(make())).toBe(false));

  test("mail to an alias is proof once the alias is listed", async () => {
    const raw = await signed(mail("Hi", { To: "orders@shop.example" }));
    const aliases = "sales@shop.example, Orders@shop.example";
    expect([await isVerified(raw), await isVerified(raw, { aliases })]).toEqual([false, true]);
  });

  test("a display name and Reply-To prove nothing, and get no reply", async () => {
    const raw = mail("Hi", { From: `"${ADA}" <eve@other.example>`, "Reply-To": ADA });
    expect((await read(signed(raw, "other.example"))).peer).toMatchObject({
      visitor: { email: "eve@other.example" },
      route: { to: "eve@other.example" },
    });
  });
});

describe("the receiving server's verdict", () => {
  const PASS = "dmarc=pass (p=REJECT; (nested)) header.from=customer.example";
  const stamped = (...values) =>
    withHeader(values.map((one) => `Authentication-Results: ${one}`).join("\r\n"), from(ADA));
  const trusting = { receiving_server: "mx.shop.example" };

  test("counts only once that server is named", async () => {
    const raw = stamped(`MX.shop.example 1;\r\n\tspf=pass smtp.mailfrom=${ADA};\r\n\t${PASS}`);
    expect([await isVerified(raw, trusting), await isVerified(raw, { receiving_server: "" })]).toEqual([true, false]);
  });

  test.each([
    [`mx.other.example; ${PASS}`],
    [`mx.shop.example.other.example; ${PASS}`],
    ["mx.shop.example; dmarc=fail header.from=customer.example", `mx.shop.example; ${PASS}`],
    ["mx.shop.example; none", `mx.shop.example; ${PASS}`],
    ["mx.shop.example; dmarc=pass header.from=other.example"],
    ["mx.shop.example; dmarc=bestguesspass header.from=customer.example"],
    ["mx.shop.example; spf=pass smtp.mailfrom=customer.example; dkim=pass header.d=customer.example"],
    [`mx.shop.example; spf=fail (from ; ${PASS} ;) smtp.helo=x`],
    [`mx.shop.example; spf=pass smtp.mailfrom="; ${PASS} ;"@other.example`],
    [`mx.shop.example; spf=none smtp.helo=x; ${PASS}; dmarc=fail header.from=customer.example`],
    [`mx.shop.example; spf=none smtp.helo=x; ${PASS} (; dmarc=fail header.from=customer.example`],
  ])("is no pass in %s", async (...values) => expect(await isVerified(stamped(...values), trusting)).toBe(false));
});

test.each([
  { "Auto-Submitted": "auto-replied" },
  { "Return-Path": "<>" },
  { Precedence: "Bulk" },
  { "List-Id": "<news.customer.example>" },
  { "List-Unsubscribe": "<mailto:leave@customer.example>" },
  { "X-Auto-Response-Suppress": "OOF, AutoReply" },
  { "Content-Type": "multipart/report; boundary=x" },
  { From: "MAILER-DAEMON@customer.example" },
  { From: "orders-no-reply@customer.example" },
  { From: "Shop <HELP@shop.example>" },
  { From: undefined },
])("mail with %j is kept and not answered", async (headers) => {
  expect(await read(mail("Away", headers))).toMatchObject({ silent: true, text: expect.stringContaining("Hello") });
});

test.each([
  { "Auto-Submitted": "no" },
  { From: "bruno.reply@customer.example" },
  { "X-Auto-Response-Suppress": "OOF" },
])("mail with %j is a person's", async (headers) => expect((await read(mail("Hi", headers))).silent).toBe(false));

test.each([
  ["iso-8859-1", "8bit", Buffer.from("Grüße", "latin1"), "Grüße"],
  ["windows-1251", "quoted-printable", "=CF=F0=E8=E2=B3=F2", "Привіт"],
  ["shift_jis", "base64", "k/qWew==", "日本"],
  ["utf-16", "base64", Buffer.from("\uFEFFHi ✓", "utf16le").toString("base64"), "Hi ✓"],
  ["x-made-up", "7bit", "Plain\0 words", "Plain words"],
])("text in %s is read", async (charset, encoding, body, text) => {
  const headers = { "Content-Type": `text/plain; charset=${charset}`, "Content-Transfer-Encoding": encoding };
  expect((await read(mail(body, { ...headers, Subject: "=?utf-8?Q?Caf=C3=A9?=" }))).text).toBe(`Café\n\n${text}`);
});

test("what is forwarded is read", async () => {
  const body = "Where is it?\n\nFrom: Shop <help@shop.example>\nDate: 4 Jan 2027\nSubject: Receipt\n\nORD-4821";
  expect((await read(mail(body, { Subject: "Fwd: Receipt" }))).text).toContain("ORD-4821");
});

test("a repeat has the same id whatever headers and white space it has gained, and other words under one Message-ID do not", async () => {
  const headers = { "Message-ID": "<1@customer.example>" };
  const mails = [mail("Hi", headers), withHeader("In-Reply-To: <a@b>", mail("Hi  \n", headers)), mail("Ho", headers)];
  const [first, again, other] = await Promise.all(mails.map(async (raw) => (await read(raw)).id));
  expect([again === first, other === first]).toEqual([true, false]);
});

test("two mails with no Message-ID that differ only in a file are two", async () => {
  const photo = (bytes) => multipart([`Content-Type: image/png\n\n${bytes}`], { "Message-ID": undefined });
  expect((await read(photo("one"))).id).not.toBe((await read(photo("two"))).id);
});

test("a large mail keeps its signature and every byte of its file", async () => {
  const source = Buffer.alloc(600_000, "bytes\0\xff", "latin1").toString("base64");
  const file = `Content-Type: image/png; name=a.png\nContent-Transfer-Encoding: base64\n\n${source.replace(/.{76}/g, "$&\n")}`;
  const { text, peer, attachments } = await read(signed(multipart(["\nSee this", file])));
  const files = attachments.map(({ name, bytes }) => [name, bytes.toString("base64")]);
  expect([text, peer.visitor.verified, files]).toEqual(["Hello\n\nSee this", true, [["a.png", source]]]);
});

test("damaged mail always gives something for the inbox, with no control characters", async () => {
  const whole = multipart(["Content-Type: text/html\n\n<p>Hi</p>", "Content-Type: image/png; name=a.png\n\nAAAA"]);
  const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(damage, fc.integer({ min: 1, max: whole.length }), async (changes, length) => {
      const raw = Buffer.from(whole);
      for (const [at, byte] of changes) raw[at] = byte;
      const { text, attachments, peer } = await read(raw.subarray(0, length));
      expect(text !== "" || attachments.length > 0).toBe(true);
      const shown = [text, peer.visitor.name, peer.route?.to, ...attachments.map(({ name }) => name)];
      expect(shown.join()).not.toMatch(/[^\P{Cc}\n\t]/u);
    }),
    { numRuns: 300 },
  );
});

describe("a mail as it really comes", () => {
  test("windows-1252 keeps its euro sign and its quotes, in the subject too", async () => {
    const headers = { Subject: "=?iso-8859-1?Q?=93Late=94?=", "Content-Type": "text/plain; charset=windows-1252" };
    expect((await read(mail(Buffer.from("It\x92s \x8012", "latin1"), headers))).text).toBe("“Late”\n\nIt’s €12");
  });

  test("raised cents and struck-out words in HTML keep their meaning", async () => {
    const raw = mail("<p>I paid €12<sup>99</sup>, not <s>20</s>.", {
      Subject: undefined,
      "Content-Type": "text/html; charset=utf-8",
    });
    expect((await read(raw)).text).toBe("I paid €12.99, not ~~20~~.");
  });

  test("a quoted thread's headers are known with empty lines between them", async () => {
    const lines = [
      "Sì",
      "Da: Shop <help@shop.example>",
      "Inviato: 4 gennaio 2027 10:12",
      "A: Ada",
      "Oggetto: Reso",
      "Confermi?",
    ];
    expect((await read(mail(lines.join("\n\n"), { Subject: undefined }))).text).toBe("Sì");
  });

  test.each([
    ["ks_c_5601-1987", "8c63b9e6", "똠방"],
    ["iso-8859-16", "aa69a4", "Și€"],
    ["koi8-r", "e4c1", "Да"],
  ])("%s is read whole, in the subject too", async (charset, hex, text) => {
    const bytes = Buffer.from(hex, "hex");
    const headers = {
      Subject: `=?${charset}?B?${bytes.toString("base64")}?=`,
      "Content-Type": `text/plain; charset="${charset}"`,
    };
    const event = await read(mail(bytes, headers));
    expect([event.text, event.peer.route.topic]).toEqual([text, text]);
  });

  test.each([
    ["Bitte öffnen Sie diese Nachricht als HTML: https://a.example/view", "Is this fern in stock?"],
    ["Is this *fern* in stock?", "Is this *fern* in stock?"],
  ])("beside its HTML, the plain part %j gives %j", async (plain, text) => {
    const parts = [
      `Content-Type: text/plain\n\n${plain}`,
      "Content-Type: text/html\n\n<p>Is this <b>fern</b> in stock?",
    ];
    expect((await read(multipart(parts, { Subject: undefined }, "alternative"))).text).toBe(text);
  });

  test("fields that a customer fills in are no quoted thread", async () => {
    const text =
      "Hello\n\nName: Ada\nDate: 4 January 2027 10:00\nEmail: <ada@customer.example>\nFault: It leaks\n\nPlease help";
    expect((await read(mail(text))).text).toBe(text);
  });

  test.each([
    [true, "Hi", { From: HELP }],
    [true, "Hi", { From: "no-reply@www.shop.example", "Auto-Submitted": "auto-generated" }],
    [true, `Email: ${EVE}`, { From: "Forms <mail@forms.example>" }],
    [false, "Hi", {}],
    [false, `Email: ${EVE}`, { "Reply-To": `Ada Lovelace <${EVE}>` }],
    [false, "Hi", { From: "news@shop.example", "List-Id": "<news.shop.example>" }],
    [false, "Hi", { From: "grace@shop.example", "Reply-To": HELP }],
  ])("is it from a contact form? %s: %s %j", async (isForm, text, headers) => {
    expect((await read(mail(text, { "Reply-To": EVE, ...headers }))).isContactForm ?? false).toBe(isForm);
  });
});
