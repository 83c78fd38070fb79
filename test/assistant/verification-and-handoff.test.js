import { describe, expect, test } from "vitest";
import { ada, balance, openShop, track } from "./shop.js";

describe("verification", () => {
  const text = "Show my account balance";

  test("is asked for without the model, and the waiting message is answered afterwards, once", async () => {
    const shop = await openShop({ script: [{ text: "You have 42." }] });
    const asked = await shop.reply({ text });
    expect([asked.needsVerification, shop.prompts, shop.events.at(-1)]).toEqual([
      true,
      [],
      { type: "verification_needed" },
    ]);
    const still = await shop.reply({ resume: true, history: asked.history });
    expect(still.needsVerification).toBe(true);

    const context = { visitor: ada };
    const history = [...still.history, { role: "assistant", content: "A late result." }];
    const answered = await shop.reply({ resume: true, history, context });
    expect([answered.text, shop.urls()]).toEqual(["You have 42.", ["/balance"]]);
    const again = await shop.reply({ resume: true, history: answered.history, context });
    expect([again.text, again.history]).toEqual(["", answered.history]);
  });

  test("may be asked for by the model, whose marker the visitor never sees", async () => {
    const shop = await openShop({ script: [{ text: [" [VE", "RIF", "Y]"] }] });
    const turn = await shop.reply({ text: "How much do I owe you?" });
    expect([turn.needsVerification, turn.text]).toEqual([true, expect.stringMatching(/^I need to know who you are/)]);
    expect(JSON.stringify(shop.prompts)).not.toMatch(/get_account_balance|account balance/);
  });

  test("that has lapsed takes the hidden tool's results out of the prompt", async () => {
    const shop = await openShop({ script: [{ text: "Here." }] });
    const { history } = await shop.reply({ text, context: { visitor: ada } });
    await shop.reply({ text: "hello", history });
    expect(shop.prompts.map((prompt) => JSON.stringify(prompt).includes(balance.name))).toEqual([true, false]);
  });
});

describe("handoff", () => {
  const text = "I want to talk to a human";
  const ticket = {
    name: "open_ticket",
    description: "Open a support ticket.",
    method: "POST",
    url: "API/tickets",
    parameters: [{ name: "summary", required: true }],
  };
  const at = (minutes) => ({ now: new Date(Date.UTC(2030, 0, 1, 9, minutes)) });

  test("is said once, and the assistant is silent until the conversation is handed back", async () => {
    const shop = await openShop({ script: [{ text: "[PERSON]" }, { text: "Back again." }] });
    const requested = await shop.reply({ text, context: at(0) });
    expect([requested.handoff, shop.events.at(-1)]).toEqual(["requested", { type: "handoff" }]);
    const waiting = await shop.reply({ text: "Track parcel PCL-7001", history: requested.history, context: at(4) });
    const joined = [...waiting.history, { role: "member", content: "Sam here." }];
    const taken = await shop.reply({ text: "Hello Sam", history: joined, context: at(50) });
    expect([waiting.text, taken.text, taken.handoff, shop.requests, shop.prompts.length]).toEqual([
      "",
      "",
      "silent",
      [],
      1,
    ]);

    const history = [...taken.history, { role: "handoff", state: "ended", at: at(51).now.toISOString() }];
    expect((await shop.reply({ text: "Hello", history, context: at(52) })).text).toBe("Back again.");
    expect(JSON.stringify(shop.prompts)).toContain("Sam here.");
  });

  test("ends when nobody comes within the wait, with the offer of a ticket", async () => {
    const shop = await openShop({ tools: [track, ticket], handoff: { waitMs: 120_000, ticketTool: ticket.name } });
    const { history } = await shop.reply({ text, context: at(0) });
    expect((await shop.reply({ resume: true, history, context: at(1) })).history).toEqual(history);
    const lapsed = await shop.reply({ resume: true, history, context: at(2) });
    expect(lapsed.text).toMatch(/^Nobody from the team is free.*\n\nShall I open a ticket for you\?$/);
    const asked = await shop.reply({ text: "yes please", history: lapsed.history, context: at(3) });
    expect(asked.text).toBe("Please tell me the summary.");
    const summary = await shop.reply({ text: "The box arrived crushed", history: asked.history, context: at(3) });
    expect(summary.confirmation).toMatchObject({
      tool: ticket.name,
      arguments: { summary: "The box arrived crushed" },
    });
  });

  test("that has lapsed lets the next message be answered", async () => {
    const shop = await openShop();
    const { history } = await shop.reply({ text, context: at(0) });
    const turn = await shop.reply({ text: "Track parcel PCL-7001", history, context: at(6) });
    expect(turn.text).toMatch(/^Nobody from the team.*\n\nPCL-7001: In transit$/);
  });

  test.each([
    ["yes", "requested"],
    ["no thanks", undefined],
  ])("after the offer of a person, %j gives %s", async (answer, handoff) => {
    const shop = await openShop();
    const { history } = await shop.reply({ text: "Who won the cup final?" });
    const turn = await shop.reply({ text: answer, history });
    expect([turn.handoff, /don't know/.test(turn.text)]).toEqual([handoff, false]);
  });

  test("may be asked for by the model", async () => {
    const shop = await openShop({ script: [{ text: "[PERSON]" }] });
    expect((await shop.reply({ text: "You are no use at all" })).handoff).toBe("requested");
  });

  test("is not promised when there is no team", async () => {
    const shop = await openShop({ handoff: false });
    expect(await shop.reply({ text })).toMatchObject({ text: "I can't bring a person into this conversation." });
    expect((await shop.reply({ text: "Who won the cup final?" })).text).toBe("I don't know the answer to that.");
  });
});
