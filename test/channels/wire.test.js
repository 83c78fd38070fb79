import fc from "fast-check";
import { expect, test } from "vitest";
import { eventsOf as instagramEvents } from "../../src/channels/instagram/inbound.js";
import { messageText, PLAIN } from "../../src/channels/message-text.js";
import { answerWebhook } from "../../src/channels/meta/webhook.js";
import { splitText } from "../../src/channels/split.js";
import { eventsOf as whatsAppEvents } from "../../src/channels/whatsapp/inbound.js";
import { sending } from "../../src/channels/whatsapp/outbound.js";
import { ADA, instagramEvent, whatsAppChange } from "./meta.js";

test("a signature made elsewhere is accepted", () => {
  const body = Buffer.from('{"object":"instagram","entry":[]}');
  const header = () => "sha256=fd560cdf8633c797205dabdc729d4b0c41c1d9f10a87b152c2559ec3676f4488";
  expect(answerWebhook({ app_secret: "test-secret" }, { method: "POST", header, body }, () => []).status).toBe(200);
});

test("split text fits the limit, loses nothing and keeps letters whole", () => {
  const letters = ["a", " ", "\n", "é", "e\u0301", "👨‍👩‍👧", "🇩🇪", "कि", "字"];
  const lettersOf = (text) =>
    Array.from(new Intl.Segmenter().segment(text.replace(/\s/g, "")), ({ segment }) => segment);
  const texts = fc.array(fc.constantFrom(...letters), { size: "medium" }).map((all) => all.join(""));
  fc.assert(
    fc.property(texts, fc.integer({ min: 20, max: 60 }), (text, most) => {
      const pieces = splitText(text, most, Buffer.byteLength);
      for (const piece of pieces) expect(piece && Buffer.byteLength(piece) <= most).toBe(true);
      expect(pieces.flatMap(lettersOf)).toEqual(lettersOf(text));
    }),
  );
  expect(splitText(`a${"\u0301".repeat(30)}`, 20, Buffer.byteLength).join("")).toHaveLength(31);
});

test("Markdown, a card and sources take the channel's form", () => {
  const message = {
    text: "# Returns\n**Free** for *30* days, see [the rules](https://shop.example/r) or https://shop.example/a_b_c.\n\n1. Pack\n2. Send",
    card: {
      title: "ORD-1",
      subtitle: "two\nlines",
      metric: { label: "Total", value: "$5" },
      items: [{ title: "Hat", value: "1" }],
    },
    citations: [
      { title: "Rules", url: "https://shop.example/r" },
      { title: "FAQ", url: "https://shop.example/faq" },
    ],
  };
  expect(sending.compose(message)[0].text.split("\n\n")).toEqual([
    "*Returns*",
    "*Free* for _30_ days, see the rules (https://shop.example/r) or https://shop.example/a_b_c.",
    "1. Pack\n2. Send",
    "*ORD-1*\ntwo lines\nTotal: $5\n- Hat · 1",
    "FAQ: https://shop.example/faq",
  ]);
  expect(messageText(message, PLAIN)).not.toContain("*");
});

test("a long request for approval is sent whole, with the buttons under its end", () => {
  const parts = sending.compose({
    text: `${"word ".repeat(300)}Go ahead?`,
    approval: { id: "a", yes: "Ja", no: "Nein" },
  });
  expect(parts.map(({ text, buttons }) => [text.length <= 1024, buttons?.length])).toEqual([
    [true, undefined],
    [true, 2],
  ]);
});

test("a message of any shape from a known sender becomes one event that the inbox can show", () => {
  const names =
    "text body type image interactive button_reply id title contacts location reaction attachments payload quick_reply reply_to story constructor";
  const name = fc.constantFrom(...names.split(" "));
  const { fields } = fc.letrec((tie) => ({
    fields: fc.dictionary(name, tie("value"), { maxKeys: 4, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 3 },
      name,
      fc.constantFrom(null, 1, " ", true, []),
      tie("fields"),
      fc.tuple(tie("fields")),
    ),
  }));
  fc.assert(
    fc.property(fields, (message) => {
      const events = [
        ...whatsAppEvents(whatsAppChange({ messages: [{ ...message, ...ADA, id: "1" }] }).entry[0], "1001"),
        ...instagramEvents(instagramEvent({ message }).entry[0], "900"),
      ];
      expect(events.map(({ text, attachments }) => Boolean(text?.trim() || attachments?.length))).toEqual([true, true]);
    }),
    { numRuns: 500 },
  );
});
