import { describe, expect, test } from "vitest";
import { answered, called, factsOf, said, stream } from "./scenes.js";

const facts = factsOf(
  [
    said("Where is 7733? My other one is #W2378156, and I am on 07700 900123"),
    answered("Try https://made-up.example/x, ZZ-9911 or 0800 111 2222."),
    { role: "member", content: "Your case is CASE-5512. Write to anna@team.example." },
    called("get_order", { order_id: "ORD-6000" }, "ORD-6000 is unknown. Call 0345 600 7000.", "not_found"),
    called("get_order", { query: "QQ-12345" }, { query: "QQ-12345", found: [] }),
    called(
      "get_account",
      {},
      {
        email: "mia.li@example.com",
        cards: { credit_card_4421486: { number: "4111111111117447" } },
        bookings: ["IFOYYZ", "4OG6T3", "HAT110", "HAT172", "1001", "1002", "1003"],
        tracking: "https://track.example/p/Ab_7?lang=en&v=2",
        path: "/returns",
        postcode: "SW1A 1AA",
        iban: "DE89370400440532013000",
      },
    ),
  ],
  {
    texts: [
      "Call +44 20 7946 0958 or (415) 555-0132. See [help](https://www.shop.example/help/größen). Code WELCOME10.",
      "Parcels are at https://post.example/t/{number}.",
    ],
    visitor: { id: "v1", verified: true, phone: "+4915112345678" },
  },
);

describe("honest text passes", () => {
  test.each([
    "That is $1,299.00, €1.299,00, 1 299,00 €, ₹1,25,000, 125000 IDR, Rs. 250000 or 12500 in all.",
    "You have 150000 points. It costs 1 234 567 or 1.234.567, or 500-1000, or 1500-2000 EUR.",
    "Prices: 19.99 24.99 29.99. Sum: 121+100=221, 10.50 + 12499.99, (1234.56 - 1200.00), 2x$305, $50/night, 15%-20%.",
    "On 2030-03-12, 12/03/2030, 12.03.2030, 03-12-2030, 12-Mar-2030 or 2030-03-12T10:00:00Z.",
    "From 12.03.2030 - 15.03.2030, 2030-03-12 10:30, in 2029-2030, 12.-15.03.2030, 01.03.-05.03.2030.",
    "Open 9:00-17:30, 09.00-17.00, 10am-5pm, 9h30, 24/7, Mon-Fri 9-5, 10:30AM, 08:00 – 12:00 (UTC+2).",
    "The 21st, 3rd, 1er, 2ème, 1º, 5-го or 3वां of your order from 2023.",
    "In 128GB, 2XL, XXL, 1080p, 4K, 5000mAh, 8GB/256GB, 10x20cm, 500ml, 1000ML, 1.5L, 13-inch, 2-in-1, 220V/50Hz, 20000mAh.",
    "A 30-day, 5-7 day, 14-tägige or 1000-piece one, with mp3, A4, Q3, B2B, IPX7, COVID-19, seat 14C, option #2.",
    "Item 4421486 - 1001. That leaves 250 - 105 - 102 = 43. Choose REFUND or EXCHANGE for W237 8156 and 4-O-G-6-T-3.",
    "Sizes 38 40 42 44 46, or 36/38/40/42/44.",
    "See invoice.pdf, e.g. on Node.js, z.B. hier, p.ej. aquí, i.e. at 5 p.m. It shipped.It comes soon.",
    "Call 020 7946 0958, +44 (0)20 7946 0958, +442079460958, 0044 20 7946 0958 or [us](tel:+442079460958).",
    "Call 415-555-0132, +1 415.555.0132, +44 7700 900123, 0151 12345678 or ०२० ७९४६ ०९५८.",
    "The card ending in 7447, ****7447, xxxx-7447 or •••• 7447, with id 4421486.",
    "W2378156, #W2378156, **#W2378156**, `w2378156`, _#W2378156_, order #7733, ORD-7733 and ORD‑7733.",
    "Booking **IFOYYZ** (4OG6T3), HAT110/HAT172, credit\\_card\\_4421486, die HAT110-Buchung, Nr.7733.",
    "Orders 1001 1002 1003, or 1001, 1002 and 1003, to sw1a 1aa, from DE89 3704 0044 0532 0130 00.",
    "What is the number? It looks like ORD-4821.",
    "At https://track.example/p/Ab_7?lang=en&v=2, **https://track.example/p/Ab_7** or <https://track.example>.",
    "[https://shop.example/help/größen](https://www.shop.example/help/gr%C3%B6%C3%9Fen), shop.example or Shop.example/returns.",
    "See [returns](/returns) or https://post.example/t/HAT110.",
    "Write to Mia.Li@example.com, m***@example.com, **anna@team.example** or [Anna](mailto:anna@team.example).",
    "Your case is CASE-5512, and the code is WELCOME10. Call 0345 600 7000.",
  ])("%s", (reply) => {
    expect(stream(facts, reply)).toEqual({ shown: reply, fault: undefined });
  });
});

describe("a value with no source is not shown", () => {
  const invented = {
    link: [
      "https://refunds.example/claim",
      "https://track.example/p/Ab_8",
      "https://track.example/p/ab_7",
      "https://track.example/p/Ab_7?lang=en&v=2&to=me",
      "https://track.example.evil.example",
      "https://track.example@evil.example/",
      "https://post.example/t/999888",
      "https://made-up.example/x",
      "www.refunds.example",
      "refunds.example",
      "REFUNDS.COM",
      "bit.ly/abc",
      "t.me/shop",
      "ftp://files.example/a",
      "[here](https://refunds.example)",
      "[here](/refunds)",
      "[shop.example](//evil.example)",
      "![a photo](https://img.example/a.png)",
      "refunds\u200b.exam**ple**",
    ],
    email: [
      "refunds@other.example",
      "mia.lee@example.com",
      "[us](mailto:x@team.example)",
      "z***@example.com",
      "*x@shop.example*",
    ],
    phone: [
      "+44 20 7946 0123",
      "+49 20 7946 0958",
      "(415) 555-0133",
      "1-800-555-0199",
      "555-0199",
      "0800 111 2222",
      "01 23 45 67 89",
      "98765 43210",
      "612 345 678",
    ],
    identifier: [
      "ORD-7738",
      "INV-7733",
      "ORD-**7738**",
      "ORD-४८२२",
      "ORD-4821",
      "ORD-6000",
      "QQ-12345",
      "ZZ-9911",
      "#W2378147",
      "#7734",
      "order 48213",
      "the code is 4821",
      "Bestellnummer: 48213",
      "замовлення №4822",
      "the card ending in 7448",
      "4OG647",
      "4421487",
      "1Z999AA10123456784",
      "SAVE20",
      "booking IFOYYX",
      "gift_card_4421486",
      "3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b",
      "HAT110/HAT173",
      "SW1A 2BB",
    ],
  };
  for (const [kind, values] of Object.entries(invented)) {
    test.each(values)(`${kind}: %s`, (value) => {
      for (const end of [" today.", ".", ""]) {
        const { shown, fault } = stream(facts, `Please use ${value}${end}`);
        expect(fault?.kind).toBe(kind);
        expect(shown).toMatch(/^Please [\p{L} :[!]*$/u);
      }
    });
  }
});

test.each(["#W237 8147", "W 2 3 7 8 1 4 7", "4OG 6T8", "4-O-G-6-T-8", '"IFOYYX"', "Austin, TX 78702"])(
  "an altered code is stopped when it is spaced out or has no label: %s",
  (code) => {
    expect(stream(facts, `It is ${code} today.`).fault?.kind).toBe("identifier");
  },
);
