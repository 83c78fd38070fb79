import fc from "fast-check";
import { describe, expect, test } from "vitest";
import "../support/seed.js";
import { approach } from "./trades.js";

const [TUESDAY, FRIDAY] = ["2031-03-04", "2031-03-07"];
const order = { order_id: "ORD-7733" };
const munich = { street: "Gartenweg 12", postcode: "80331", city: "Munich" };
const checkup = "Book a checkup on Friday at 3pm";
const table = "Book a table for 4 people on Friday at 7pm under Ada Lovelace";
const booked = { date: FRIDAY, time: "19:00", guests: 4, name: "Ada Lovelace" };

/** A conversation in which these orders were looked up, all in one turn. */
const lookedUp = (...ids) => [
  { role: "user", content: `Where is ${ids.join(" and ")}?` },
  ...ids.map((id) => ({ role: "tool", content: JSON.stringify({ id, postcode: "10115", status: "packed" }) })),
  { role: "assistant", content: "It is packed." },
];

describe("a clear write needs no question", () => {
  test.each([
    ["wholesaler", "Cancel order ORD-7733", order],
    ["wholesaler", "please cancel 7733", order],
    ["wholesaler", "Cancel ORD-7733, I waited 3 weeks and paid 120 euros", order],
    ["wholesaler", "cancel order seventy seven thirty three", order],
    ["wholesaler", "cancel order ORD 7 7 3 3", order],
    ["wholesaler", "cancel O R D seven seven three three please", order],
    ["wholesaler", "cancel order 77 33", order],
    ["wholesaler", "cancel order ord 7733", order],
    ["wholesaler", "Cancel order 7, 7, 3, 3.", order],
    ["wholesaler", "Return line 12 of ORD-7733, quantity 2", { ...order, line_id: 12, quantity: 2 }],
    ["restaurant", table, booked],
    ["restaurant", [table, "make it 6 people"], { ...booked, guests: 6 }],
    ["restaurant", [table, "yes, but on Tuesday"], { ...booked, date: TUESDAY }],
    ["dentist", checkup, { date: FRIDAY, time: "15:00" }],
    [
      "hotel",
      "Book a room to 10 April - 12 April for 2 adults",
      { check_in: "2031-04-10", check_out: "2031-04-12", adults: 2 },
    ],
    [
      "hotel",
      ["Book a room April 10-12 for 2 adults", "one night longer"],
      { check_in: "2031-04-10", check_out: "2031-04-13", adults: 2 },
    ],
    [
      "hotel",
      ["Book a room April 10-12 for 2 adults", "a week later"],
      { check_in: "2031-04-17", check_out: "2031-04-19", adults: 2 },
    ],
    ["dentist", "Book a checkup the day after tomorrow at 3", { date: "2031-03-05", time: "15:00" }],
    ["dentist", [checkup, "actually make it 5pm"], { date: FRIDAY, time: "17:00" }],
    ["dentist", [checkup, "no make it 5pm"], { date: FRIDAY, time: "17:00" }],
    ["dentist", [checkup, "what about Tuesday?"], { date: TUESDAY, time: "15:00" }],
    ["dentist", "Move AP-2041 to Friday at 3pm", { appointment_id: "AP-2041", starts_at: `${FRIDAY}T15:00:00Z` }],
    [
      "dentist",
      ["Move AP-2041 to Friday at 3pm", "actually make it 5pm"],
      { appointment_id: "AP-2041", starts_at: `${FRIDAY}T17:00:00Z` },
    ],
    ["hotel", "Book a room April 10-12 for 2 adults", { check_in: "2031-04-10", check_out: "2031-04-12", adults: 2 }],
    [
      "hotel",
      "Book a room from April 10 for two nights, 2 adults and 1 child",
      { check_in: "2031-04-10", check_out: "2031-04-12", adults: 2, children: 1 },
    ],
    ["bank", "Block my card 4417", { card_number: "4417" }],
    ["bank", "Refund €30 of PAY-10001", { payment_id: "PAY-10001", amount: 30 }],
    ["bank", "Refund 30 on PAY-10001", { payment_id: "PAY-10001", amount: 30 }],
    ["bank", ["Refund €30 of PAY-10001", "make it 40"], { payment_id: "PAY-10001", amount: 40 }],
    ["utility", "Submit reading 48213 for meter 7700001", { meter_id: "7700001", reading: 48213 }],
    ["utility", "Change my tariff from basic to green", { tariff: "green" }],
    ["utility", "Update the town to Leeds", { town: "Leeds" }],
  ])("%s: %s", async (trade, messages, expected) => {
    expect(await approach(trade, messages)).toEqual({ arguments: expected, questions: [] });
  });
});

describe("an unclear write is asked about, and reaches its approval with the right values", () => {
  const move = (address) => `change the address of order ORD-7733 to ${address}`;
  const leeds = { street: "14 Mill Lane", postcode: "LS1 4AB", town: "Leeds" };
  const zip = { street: "10001 Main Street", postcode: "94107", city: "San Francisco" };
  const stay = { check_in: "2031-04-10", check_out: "2031-04-12", adults: 2 };
  const ride = { from: "14 Mill Lane, Leeds", to: "Leeds" };
  const iban = "DE89370400440532013000";
  const flowers = { first_name: "Ada", last_name: "Lovelace", address: "Flat 2, 14 Mill Lane, Leeds LS1 4AB" };

  test.each([
    ["wholesaler", move("Gartenweg 12, 80331 Munich"), munich, { ...order, ...munich }],
    ["wholesaler", move("gartenweg 12 80331 munich"), munich, { ...order, ...munich }],
    ["wholesaler", move("Munich, Gartenweg 12"), munich, { ...order, ...munich }],
    ["wholesaler", move("10001 Main Street, San Francisco"), zip, { ...order, ...zip }],
    ["wholesaler", "I need to change my delivery address", { ...munich, order_id: "7733" }, { ...order, ...munich }],
    ["utility", "Update my address to 14 Mill Lane, Leeds LS1 4AB", leeds, leeds],
    [
      "wholesaler",
      "Return 2 of the socks from ORD-7733",
      { line_id: "12", quantity: "2" },
      { ...order, line_id: 12, quantity: 2 },
    ],
    ["wholesaler", "Return 3 shirts from ORD-7733", { line_id: "12" }, { ...order, line_id: 12, quantity: 3 }],
    ["wholesaler", "Return 3 from ORD-7733", { line_id: "12", quantity: "all of them" }, { ...order, line_id: 12 }],
    [
      "wholesaler",
      ["Return line 12 of ORD-7733, quantity 2", "one more"],
      { quantity: "3" },
      { ...order, line_id: 12, quantity: 3 },
    ],
    ["wholesaler", "cancel order seven double seven three three", { order_id: "seven seven three three" }, order],
    ["wholesaler", "cancel order seven seven oh three", { order_id: "7703" }, { order_id: "ORD-7703" }],
    ["wholesaler", "cancel order ORD-7734, no wait, 7733", { order_id: "ORD 7 7 3 3" }, order],
    ["wholesaler", "Cancel my order ASAP", { order_id: "it's seventy-seven thirty-three" }, order],
    ["wholesaler", "cancel my order from 2024", { order_id: "ORD-7733" }, order],
    ["dentist", [checkup, "an hour later"], { time: "4pm" }, { date: FRIDAY, time: "16:00" }],
    ["dentist", [checkup, "30 minutes earlier please"], { time: "14:30" }, { date: FRIDAY, time: "14:30" }],
    ["dentist", [checkup, "can you push it back by an hour"], { time: "4" }, { date: FRIDAY, time: "16:00" }],
    ["dentist", [checkup, "eine Stunde später"], { time: "16 Uhr" }, { date: FRIDAY, time: "16:00" }],
    ["dentist", [checkup, "2 heures plus tard"], { time: "17h" }, { date: FRIDAY, time: "17:00" }],
    ["dentist", [checkup, "the day after"], { date: "Saturday" }, { date: "2031-03-08", time: "15:00" }],
    ["dentist", [checkup, "a week later"], { date: "March 14" }, { date: "2031-03-14", time: "15:00" }],
    ["dentist", [checkup, "I can't do Friday"], { date: "Tuesday" }, { date: TUESDAY, time: "15:00" }],
    ["dentist", "Book a checkup on Friday, an hour before 3pm", { time: "2pm" }, { date: FRIDAY, time: "14:00" }],
    ["dentist", "Book a checkup at 3pm, before Friday", { date: "tomorrow" }, { date: TUESDAY, time: "15:00" }],
    [
      "dentist",
      "Move my appointment AP-2041 on Friday at 3pm",
      { starts_at: "Tuesday at 10am" },
      { appointment_id: "AP-2041", starts_at: `${TUESDAY}T10:00:00Z` },
    ],
    ["dentist", ["Move AP-2041 to Friday", "3pm"], {}, { appointment_id: "AP-2041", starts_at: `${FRIDAY}T15:00:00Z` }],
    [
      "restaurant",
      "Book a table for 4 people on Friday at 7",
      { time: "7pm", name: "My name is Ada Lovelace, thanks" },
      booked,
    ],
    ["restaurant", "Book a table", { date: "Friday", time: "7pm", guests: "four", name: "Ada Lovelace" }, booked],
    ["restaurant", [table, "add 2 guests"], { guests: "6" }, { ...booked, guests: 6 }],
    ["restaurant", [table, "2 more people"], { guests: "6" }, { ...booked, guests: 6 }],
    ["restaurant", [table, "make it 8"], { time: "7pm", guests: "8" }, { ...booked, guests: 8 }],
    [
      "hotel",
      "Book a room for 2, we leave on April 12",
      { check_in: "April 10", check_out: "April 12", adults: "2", children: "no" },
      stay,
    ],
    ["bank", "Refund half of PAY-10001", { amount: "30" }, { payment_id: "PAY-10001", amount: 30 }],
    [
      "bank",
      "Refund PAY-10001, I was charged €60 instead of €30",
      { amount: "€30" },
      { payment_id: "PAY-10001", amount: 30 },
    ],
    ["bank", "Block my card, I lost it in 2030", { card_number: "4417" }, { card_number: "4417" }],
    [
      "wholesaler",
      "Return 1000 from ORD-7733",
      { line_id: "12", quantity: "1000 pairs" },
      { ...order, line_id: 12, quantity: 1000 },
    ],
    [
      "dentist",
      "Book a checkup, my tooth broke yesterday at 3pm",
      { date: "Friday", time: "4pm" },
      { date: FRIDAY, time: "16:00" },
    ],
    ["dentist", "Book a checkup on Friday between 2 and 4pm", { time: "3pm" }, { date: FRIDAY, time: "15:00" }],
    ["dentist", [checkup, "Tuesday morning"], { time: "10am" }, { date: TUESDAY, time: "10:00" }],
    ["hotel", "Book a room", { check_in: "April 10 to 12", adults: "2" }, stay],
    ["utility", "Update my address", { ...leeds, postcode: "no" }, { street: leeds.street, town: "Leeds" }],
    ["taxi", "Register the car AB12 CDE", { plate: "AB12 CDE" }, { plate: "AB12 CDE" }],
    ["taxi", "Invite bob@example.com, I'm the admin", { role: "driver" }, { email: "bob@example.com", role: "driver" }],
    [
      "taxi",
      "Book a taxi from 14 Mill Lane, Leeds tomorrow at 3pm",
      ride,
      { ...ride, pickup_time: `${TUESDAY}T15:00:00Z` },
    ],
    ["utility", "I'm on basic, change my tariff", { tariff: "green" }, { tariff: "green" }],
    [
      "utility",
      "Submit 48213 7700001",
      { meter_id: "7700001", reading: "48213" },
      { meter_id: "7700001", reading: 48213 },
    ],
    [
      "bank",
      "Transfer €50 to my landlord",
      { iban: "DE89 3704 0044 0532 0130 00", payee: "Otto van der Berg" },
      { iban, payee: "Otto van der Berg", amount: 50 },
    ],
    ["florist", "Send flowers to Ada Lovelace in Leeds on Friday", flowers, { ...flowers, date: FRIDAY }],
    ["florist", "Send flowers on Friday", { ...flowers, first_name: "Ada Lovelace" }, { ...flowers, date: FRIDAY }],
  ])("%s: %s", async (trade, messages, knows, expected) => {
    expect((await approach(trade, messages, knows)).arguments).toEqual(expected);
  });

  test.each([
    ["It's Gartenweg 12", "Gartenweg 12"],
    ["the street is gartenweg 12, thanks", "gartenweg 12"],
    ["I live at Gartenweg 12", "Gartenweg 12"],
    ["Gartenweg 12, 80331 Munich", "Gartenweg 12"],
    ["Gartenweg 12 Munich", "Gartenweg 12"],
    ["At Gartenweg 12", "Gartenweg 12"],
    ["In der Au 4", "In der Au 4"],
    ["Die Adresse ist Gartenweg 12", "Gartenweg 12"],
    ["I confirm", undefined],
    ["one moment", undefined],
    ["Am Markt 3", "Am Markt 3"],
    ["An der Alster 7b", "An der Alster 7b"],
    ["12 Rue de la Paix", "12 Rue de la Paix"],
    ["Flat 2, 14 Munich Road", "Flat 2, 14 Munich Road"],
    ["12 long lane", "12 long lane"],
    ["4 Mill Close", "4 Mill Close"],
    ["вулиця Хрещатик 22", "вулиця Хрещатик 22"],
    ["same as before", undefined],
    ["let me check", undefined],
    ["Gartenweg 12 or Ringstrasse 4", undefined],
    ["not Gartenweg 12", undefined],
    ["ok", undefined],
  ])("the street in the answer %s", async (street, expected) => {
    const reached = await approach("wholesaler", "Change the address of ORD-7733", { ...munich, street });
    expect(reached.arguments).toEqual(expected && { ...order, ...munich, street: expected });
  });

  test.each([
    "2 of them",
    "two of them",
    "2 pairs",
    "both",
    "all 3",
    "only 2",
    "I have 1200 of them",
    "the 2 blue ones",
    "just one",
  ])("%s is no id", async (answer) => {
    const reached = await approach("wholesaler", ["I want to return the socks from order ORD-7733", answer]);
    expect(reached.arguments).toBeUndefined();
  });

  test("a question that stored history asks for several texts at once is asked again for one", async () => {
    const asked = { tool: "change_address", missing: ["street", "postcode", "city"], arguments: order };
    const history = [
      { role: "user", content: "Change the address of ORD-7733" },
      { role: "assistant", content: "Please tell me the street, the postcode and the city.", asked },
    ];
    expect((await approach("wholesaler", "Munich", munich, history)).arguments).toEqual({ ...order, ...munich });
  });

  test("a question about something else changes no waiting write", async () => {
    expect((await approach("dentist", [checkup, "Are you open on Sunday?"])).arguments).toEqual({
      date: FRIDAY,
      time: "15:00",
    });
  });
});

describe("after an order was looked up", () => {
  test.each([
    "cancel it",
    "Please cancel the order",
    "Cancel the order, I have waited 3 weeks",
    "cancel that order, it's too late",
  ])("%s means that order", async (message) => {
    expect(await approach("wholesaler", message, {}, lookedUp("ORD-7733"))).toEqual({
      arguments: order,
      questions: [],
    });
  });

  test.each([
    "cancel order seventy seven",
    "cancel order seven double four three",
    "cancel order 12",
    "cancel the socks order",
    "cancel my previous order",
    "cancel my last order",
    "cancel the second order",
    "cancel the order from Tuesday",
    "cancel my wife's order",
    "cancel both orders",
    "cancel all my orders",
  ])("%s may mean another", async (message) => {
    const reached = await approach("wholesaler", message, {}, lookedUp("ORD-7733"));
    expect(reached).toEqual({ arguments: undefined, questions: ["order_id"] });
  });

  test("'it' is neither of two", async () => {
    expect((await approach("wholesaler", "cancel it", {}, lookedUp("ORD-7733", "ORD-7734"))).questions).toEqual([
      "order_id",
    ]);
  });

  test("its old postcode is not the new one", async () => {
    const reached = await approach("wholesaler", "change its address", munich, lookedUp("ORD-7733"));
    expect(reached).toEqual({ arguments: { ...order, ...munich }, questions: ["street", "postcode", "city"] });
  });
});

describe("for any", () => {
  const DIGITS = "zero one two three four five six seven eight nine".split(" ");
  const one = fc.constantFrom;

  test("address, in any order, the approval has its right parts", async () => {
    const address = fc.record({
      street: fc
        .tuple(
          one("Gartenweg", "Mill Lane", "Via Roma", "Am Markt", "York Road"),
          fc.integer({ min: 1, max: 400 }),
          fc.boolean(),
        )
        .map(([name, number, first]) => (first ? `${number} ${name}` : `${name} ${number}`)),
      postcode: fc.integer({ min: 10000, max: 99999 }).map(String),
      city: one("Munich", "York", "Frankfurt am Main", "San Francisco", "Nice", "Reading"),
    });
    const parts = fc.shuffledSubarray(["street", "postcode", "city"]);
    const property = fc.asyncProperty(address, parts, one(", ", " "), async (knows, names, gap) => {
      const message = `Change the address of ORD-7733 to ${names.map((name) => knows[name]).join(gap)}`;
      expect((await approach("wholesaler", message, knows)).arguments).toEqual({ ...order, ...knows });
    });
    await fc.assert(property, { numRuns: 80 });
  });

  test("way to say an order number, the order is that one and never the one before", async () => {
    const digit = fc.record({
      value: fc.integer({ min: 0, max: 9 }),
      spelled: fc.boolean(),
      gap: one(" ", " ", ", "),
    });
    const digits = fc.array(digit, { minLength: 3, maxLength: 6 });
    const property = fc.asyncProperty(
      one("order ", "ORD ", "order ord ", "order number "),
      digits,
      async (lead, pieces) => {
        const said = pieces.map(({ value, spelled, gap }, at) => (at ? gap : "") + (spelled ? DIGITS[value] : value));
        const order_id = `ORD-${pieces.map(({ value }) => value).join("")}`;
        const reached = await approach(
          "wholesaler",
          `cancel ${lead}${said.join("")}`,
          { order_id },
          lookedUp("ORD-10"),
        );
        expect(reached.arguments).toEqual({ order_id });
      },
    );
    await fc.assert(property, { numRuns: 150 });
  });

  test("shift of a waiting booking, it counts from that booking and never from now", async () => {
    const lengths = {
      "an hour": 60,
      "half an hour": 30,
      "2 hours": 120,
      "45 minutes": 45,
      "two days": 2880,
      "3 days": 4320,
    };
    const shift = fc.tuple(
      one("", "make it ", "yes, but ", "could we do "),
      one(...Object.keys(lengths)),
      one(" later", " earlier", " sooner"),
    );
    const property = fc.asyncProperty(shift, async (words) => {
      const minutes = lengths[words[1]] * (words[2] === " later" ? 1 : -1);
      const moved = new Date(Date.parse(`${FRIDAY}T15:00Z`) + minutes * 60_000).toISOString();
      const expected = { date: moved.slice(0, 10), time: moved.slice(11, 16) };
      expect(await approach("dentist", [checkup, words.join("")])).toEqual({ arguments: expected, questions: [] });
    });
    await fc.assert(property, { numRuns: 60 });
  });
});
