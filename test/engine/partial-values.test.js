import { describe, expect, test } from "vitest";
import { insurance, openShop, recall, track } from "../assistant/shop.js";
import { approach } from "./trades.js";

const WITH_NAME = "under Ada Lovelace";

describe("a write asks for a value that is only a part of what was said", () => {
  test.each([
    ["restaurant", `Book a table for half a dozen people on Friday at 7pm ${WITH_NAME}`, "guests"],
    ["restaurant", `Book a table for 4 or 5 people on Friday at 7pm ${WITH_NAME}`, "guests"],
    ["restaurant", `Book a table for 4 to 6 people on Friday at 7pm ${WITH_NAME}`, "guests"],
    ["dentist", "Book a checkup every Friday at 3pm", "date"],
    ["dentist", "Book a checkup at 3pm on any day except Friday", "date"],
    ["dentist", "Book a checkup from Friday to Sunday at 3pm", "date"],
    ["dentist", "Move AP-2041 to Friday at 3pm EST", "starts_at"],
    ["dentist", "Move AP-2041 to Friday at 3pm New York time", "starts_at"],
    ["bank", "Refund 2 x 20 euros of PAY-10001", "amount"],
    ["bank", "Refund PAY-10001 with 20 euros, no wait 30", "amount"],
    ["bank", "PAY-10001 has 120 euros on it, refund it", "amount"],
    ["bank", ["Transfer $20 to IBAN DE89370400440532013000", "Ada Lovelace"], "amount"],
    ["utility", "Change my tariff to anything but green", "tariff"],
    ["taxi", "Invite a user as driver, my email is me@example.org", "email"],
    ["florist", ["Send flowers", "my brother"], "first_name"],
    ["wholesaler", ["Change the address of ORD-7733", "wait a second"], "street"],
    ["wholesaler", ["Change the address of ORD-7733", "let me check"], "street"],
  ])("%s: %s", async (trade, messages, name) => {
    const { arguments: approved, questions } = await approach(trade, messages);
    expect([approved, questions.length, questions.at(-1)]).toEqual([undefined, [messages].flat().length, name]);
  });

  test.each([
    ["dentist", "Move AP-2041 to Friday at 3pm my time", { starts_at: "2031-03-07T15:00:00Z" }],
    ["dentist", "Move AP-2041 from Tuesday to Friday at 3pm", { starts_at: "2031-03-07T15:00:00Z" }],
    ["bank", "Refund $20 of PAY-10001", { amount: 20 }],
    ["restaurant", `Book a table for a dozen people on Friday at 7pm ${WITH_NAME}`, { guests: 12 }],
  ])("but not in %s: %s", async (trade, message, expected) => {
    expect(await approach(trade, message)).toMatchObject({ arguments: expected, questions: [] });
  });
});

describe("a write's question, with no model", () => {
  async function talk(...messages) {
    const { reply } = await openShop({ tools: [track, recall], knowledge: [insurance] });
    const turns = [];
    for (const text of ["Recall my parcel", ...messages])
      turns.push(await reply({ text, history: turns.at(-1)?.history }));
    return turns;
  }

  test.each([
    ["What does insurance cover?", "breakage"],
    ["Where is parcel PCL-2000?", "In transit"],
    ["Is that free?", "I don't know"],
  ])("is put again after the answer to: %s", async (aside, answer) => {
    const [first, second, last] = await talk(aside, "PCL-1234");
    expect(second.text).toContain(answer);
    expect(second.text.endsWith(first.text)).toBe(true);
    expect(last.confirmation).toMatchObject({ tool: "recall_parcel", arguments: { parcel_id: "PCL-1234" } });
  });

  test("is not put again to a visitor who gives the request up", async () => {
    const [first, second] = await talk("Never mind. What does insurance cover?");
    expect(second.text).not.toContain(first.text);
  });

  test("is put three times, and then a person is offered", async () => {
    const turns = await talk("blue", "green", "red");
    expect(turns.map(({ text }) => text === turns[0].text)).toEqual([true, true, true, false]);
    expect(turns.at(-1).text).toContain("person");
  });
});
