import { describe, expect, test } from "vitest";
import { calling, cancel, invoices, openGarage, status, wash } from "./garage.js";
import { ada, yes } from "./shop.js";

const FOUND = "- Status: On the ramp";

describe("a request that waits for verification", () => {
  test.each(["yes", "no"])("is answered when the visitor signs in and says %j to a later approval", async (text) => {
    const garage = await openGarage();
    await garage.say("List my invoices");
    await garage.say("Order a car wash for KL-4410");
    expect((await garage.say(text, { visitor: ada })).text).toContain(FOUND);
    expect(garage.urls()).toEqual(["/list_invoices"]);
  });

  test("is answered once a visitor with no email has signed in", async () => {
    const garage = await openGarage();
    const context = { visitor: { id: "member-7", verified: true } };
    await garage.say("List my invoices");
    expect((await garage.say("I have signed in", context)).text).toBe(FOUND);
    expect((await garage.say("Who won the cup final?", context)).text).toMatch(/^I don't know/);
  });

  test("goes on waiting for the email of a visitor who was verified without one", async () => {
    const garage = await openGarage({ tools: [{ ...invoices, url: "API/invoices?email={{visitor.email}}" }] });
    const context = { visitor: { id: "caller-7", verified: true } };
    await garage.say("List my invoices", context);
    expect((await garage.say("thanks", context)).text).toBe("You're welcome!");
    expect((await garage.say({ resume: true }, { visitor: ada })).text).toBe(FOUND);
  });

  test("can be given up", async () => {
    const garage = await openGarage();
    await garage.say("List my invoices");
    expect((await garage.say("never mind")).text).toBe("All right, I won't do that.");
    expect((await garage.say("Who won the cup final?")).text).toMatch(/talk to a person/);
    expect((await garage.say({ resume: true }, { visitor: ada })).calls).toEqual([]);
  });

  test("is not given up by a no to the model's own question", async () => {
    const script = [{ text: "Did the code arrive?" }, { text: "Look in your spam folder." }];
    const garage = await openGarage({ script });
    await garage.say({ text: "List my invoices", engineOnly: true });
    await garage.say("this is taking ages");
    expect((await garage.say("no")).text).toBe("Look in your spam folder.");
  });

  test.each([
    [[], 1],
    [["Forget it, I will keep the slot"], 0],
  ])("and needs no approval is sent after %j %i times", async (later, count) => {
    const garage = await openGarage({
      tools: [{ ...cancel, verified_only: true, confirm: false, url: "API/{{visitor.id}}/cancel" }],
    });
    for (const text of ["Cancel the repair of KL-4410", ...later]) await garage.say(text);
    const turn = await garage.say({ resume: true }, { visitor: ada });
    expect([garage.writes().length, !!turn.confirmation]).toEqual([count, count === 0]);
  });
});

describe("a message that was sent to the team", () => {
  const ended = { role: "handoff", state: "ended", at: new Date().toISOString() };

  test("is answered when an old button is the first thing pressed after the hand-back", async () => {
    const garage = await openGarage();
    const asked = await garage.say("Order a car wash for KL-4410");
    await garage.say("I want to talk to a human");
    await garage.say("Show the status of repair KL-4410");
    garage.append(ended);
    expect((await garage.say({ confirm: yes(asked) })).text).toMatch(/sent nothing new.*On the ramp$/s);
  });

  test('gets no late "I don\'t know" unless it asks something', async () => {
    const garage = await openGarage();
    await garage.say("I want to talk to a human");
    await garage.say("Hi Bo, nice to meet you");
    garage.append(ended);
    expect((await garage.say({ resume: true })).text).toBe("");
  });

  test("makes no change that the visitor has taken back", async () => {
    const garage = await openGarage({ tools: [status, { ...wash, confirm: false }] });
    for (const text of ["I want to talk to a human", "Order a car wash for KL-4410", "no, don't"])
      await garage.say(text);
    garage.append(ended);
    await garage.say({ resume: true });
    expect(garage.writes()).toEqual([]);
  });
});

test("an approval is offered again when the model's answer ends with a question of its own", async () => {
  const garage = await openGarage({ script: [calling(wash), { text: "About an hour. Anything else?" }] });
  await garage.say("A wash for KL-4410 please");
  const turn = await garage.say("How long does a car wash take? And can I see the status of a repair somewhere?");
  expect(turn.confirmation).toMatchObject(calling(wash));
});
