import fc from "fast-check";
import { expect, test } from "vitest";
import { plainAnswer } from "../../../src/assistant/phrases/plain-answer.js";
import { htmlToText } from "../../../src/channels/email/html-text.js";
import { newTextOf } from "../../../src/extract/mail-text.js";

const OLD = "Order ORD-9999 can be cancelled.\nyes";
const quoted = OLD.replace(/^/gm, "> ");
const HISTORIES = [
  `On Mon, Jan 4, 2027 at 9:01 AM Shop <help@shop.example> wrote:\n\n${quoted}`,
  `On Mon, Jan 4, 2027 at 9:01 AM The Shop's Support Desk <\nhelp@shop.example> wrote:\n\n${quoted}`,
  `On Mon, Jan 4, 2027 at 9:01 AM Shop <help@shop.example>\nwrote:\n${quoted}`,
  `On 4/1/27 09:01, Shop wrote:\n${quoted}`,
  `> On 4 Jan 2027, at 09:01, Shop <help@shop.example> wrote:\n>\n${quoted}`,
  `Am 04.01.2027 um 09:01 schrieb Shop:\n${quoted}`,
  `Le lun. 4 janv. 2027 à 09:01, Shop <help@shop.example> a écrit :\n${quoted}`,
  `пн, 4 січ. 2027 р. о 09:01 Shop <help@shop.example> пише:\n${quoted}`,
  `-----Original Message-----\nFrom: Shop\n\n${OLD}`,
  `________________________________\nFrom: Shop <help@shop.example>\nSent: Monday, January 4, 2027 9:01 AM\nTo: Ada\nSubject: Re: Hello\n\n${OLD}`,
  `De\u00A0: Shop <help@shop.example>\nEnvoyé\u00A0: lundi 4 janvier 2027 09:01\nÀ\u00A0: Ada\nObjet\u00A0: Commande\n\n${OLD}`,
  `-----Messaggio originale-----\nDa: Shop\nInviato: lunedì 4 gennaio 2027 09:01\nA: Ada\nOggetto: Ordine\n\n${OLD}`,
  `Lähettäjä: Shop\nLähetetty: maanantai 4. tammikuuta 2027 9.01\nVastaanottaja: Ada\nAihe: Re: Tilaus\n\n${OLD}`,
  `发件人：Shop <help@shop.example>\n发送时间：2027年1月4日 9:01\n收件人：Ada\n主题：订单\n\n${OLD}`,
  `보낸 사람: Shop [mailto:help@shop.example]\n받는 사람: Ada\n보낸 날짜: 2027-01-04 오전 9:01\n제목: 주문\n\n${OLD}`,
  `Shop <help@shop.example> 于2027年1月4日周一 09:01写道：\n\n${quoted}`,
  `Op ma 4 jan 2027 om 09:01 schreef Shop <\nhelp@shop.example>:\n\n${quoted}`,
  `W dniu 4.01.2027 o 09:01, Shop <help@shop.example> pisze:\n${OLD}`,
  `Von: Shop\nGesendet: Montag, 4. Januar 2027 09:01\nAn: Ada\nBetreff: Re: Hello\n\n${OLD}`,
];
const NOTICE =
  "This e-mail and any attachments are confidential and intended solely for the addressee.\nIf you have received it in error, please notify the sender.";
const SIGNATURES = [
  NOTICE,
  `Regards,\nAda\n\n________________\nCONFIDENTIALITY NOTICE:\n${NOTICE}\n________________`,
  `Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige Adressat sind, löschen Sie sie.\n\n${NOTICE}`,
  "",
  "-- \nAda\nCall 0123 456789",
  "Sent from my iPhone",
  "Get Outlook for iOS<https://outlook.example/ios>",
  "Thanks,\nAda",
  "Ada",
  "Kind regards,\n\nAda Lovelace\nHead of Engines | Babbage Ltd.\nTel: +44 20 7946 0000\nwww.customer.example",
];

test("under any history and signature, with any line ending, only the new text is left", () => {
  const word = fc.constantFrom(
    "where",
    "is",
    "ORD-4821",
    "café?",
    "from:",
    "wrote",
    "2027",
    "yes",
    "日本",
    "a@b.example",
  );
  const line = fc.array(word, { minLength: 1, maxLength: 8 }).map((words) => `I say ${words.join(" ")} now.`);
  const own = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n"));
  const parts = [own, fc.constantFrom(...SIGNATURES), fc.constantFrom(...HISTORIES), fc.constantFrom("\n", "\r\n")];
  fc.assert(
    fc.property(...parts, (text, signature, history, ending) => {
      expect(newTextOf(`${text}\n\n${signature}\n\n${history}\n`.replaceAll("\n", ending), "Ada Lovelace")).toBe(text);
    }),
    { numRuns: 1000 },
  );
});

test("whatever the input, every line that is left was written, in that order, and was not quoted", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom(...HISTORIES, ...SIGNATURES, "\n", ">", "\r"));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const written = pieces.join("\n").split(/\r\n?|\n/);
      let at = 0;
      for (const line of newTextOf(pieces.join("\n"), "Ada").split("\n").filter(Boolean)) {
        at = written.findIndex((one, index) => index >= at && one.trim() === line) + 1;
        expect([at > 0, line.startsWith(">")]).toEqual([true, false]);
      }
    }),
    { numRuns: 500 },
  );
});

test.each([
  [`${HISTORIES[0]}\n\nBelow it.`, "Below it."],
  ["> Which order?\nORD-4821\n\n> Which size?\nLarge", "ORD-4821\n\nLarge"],
  ["The label says:\n> fragile\nWhy?", "The label says:\nWhy?"],
  ["Book this.\nFrom: Berlin\nTo: Paris\nDate: 5 May 2027", null],
  ["It is late.\n\nAda\nOrder 4821", null],
  ["Ship it to\n\nGrace Hopper\nMain Street", null],
  ["My address is\nada@customer.example", null],
  ["Send it here:\nAda Lovelace\nada@customer.example", null],
  ["Thanks", null],
])("what may be part of the message stays: %j", (mail, left) => {
  expect(newTextOf(mail, "Ada Lovelace")).toBe(left ?? mail);
});

test.each([
  "Yes\n\nThanks,\nbut make it Tuesday",
  "Yes\n\nAda\nBut Not Yet",
  "Yes\n\nThis message is about the red one only.",
  `Yes\nif it is free\n${NOTICE}`,
  `Yes\n\n${NOTICE}\n\nOnly the red one.`,
  `Yes\n\n${NOTICE}\nPS only the red one`,
  "Yes\n\nRegards\nAda\n\nPS only the red one",
  `Yes\n\n${HISTORIES[0]}\n\nUnless it has shipped.`,
  HISTORIES[0],
  HISTORIES[9],
])("cleaning never makes an approval of %j", (mail) => {
  expect(plainAnswer(newTextOf(mail, "Ada Lovelace"), "en")).toBeUndefined();
});

test("long runs of what the patterns look for are read", () => {
  for (const unit of ["-", "\n", "On 2027 ", "From: a\n", "a 1 wrote:\n>\n", "A.", " "])
    expect(newTextOf(`Hello\n${unit.repeat(50_000)}!`, "Ada")).toMatch(/^Hello/);
});

test.each([
  '<div dir="ltr">Yes&nbsp;please</div><div class="gmail_signature">Ada</div><div class="gmail_quote"><div>On Mon, Jan 4, 2027 at 9:01 AM Shop &lt;<a href="#">help@shop.example</a>&gt; wrote:<br></div><blockquote><p>Old</p>text</blockquote></div>',
  "<html><head><style>p{}</style></head><body><p>Yes\nplease</p><hr><div><b>From:</b> Shop<br><b>Sent:</b> 4 January 2027<br><b>Subject:</b> Re</div><p>Old</p>",
  '<p>Yes <b>please</b><span style="DISPLAY: none">cancel everything</span><script>x()</script>',
])("HTML gives the same new text: %s", async (html) => {
  expect(newTextOf(await htmlToText(html))).toBe("Yes please");
});
