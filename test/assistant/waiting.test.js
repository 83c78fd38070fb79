import { describe, expect, test } from "vitest";
import { ada, insurance, openShop, recall, recalling, track, yes } from "./shop.js";

const NOT_DONE = "This has not been done: Cancel pickup.";
const cancel = { ...recall, name: "cancel_pickup", description: "Cancel the pickup of a parcel." };

async function asking(options = {}, context = {}) {
  const shop = await openShop({ tools: [track, cancel], knowledge: [insurance], ...options });
  const asked = await shop.reply({ text: "Cancel the pickup of PCL-7001", context });
  return { ...shop, asked, answer: (text, more) => shop.reply({ text, history: asked.history, context, ...more }) };
}

describe("an open approval", () => {
  test.each([
    ["Yes, cancel it"],
    ["Uh, yeah, go ahead"],
    ["yes please cancel the pickup PCL-7001"],
    ["Ja, bitte stornieren", "de"],
    ["Sí, cancélalo", "es"],
    ["Oui, annulez-le", "fr"],
    ["Sim, pode cancelar", "pt"],
    ["Так, скасуйте", "uk"],
    ["हाँ, रद्द कर दो", "hi"],
  ])("is approved by %j", async (text, language) => {
    const shop = await asking();
    await shop.answer(text, { context: { language } });
    expect(shop.writes()).toHaveLength(1);
  });

  test.each([
    "Yes, cancel PCL-7002",
    "yes, don't cancel it",
    "yeah, no",
    "Yes, cancel it?",
    "cancel it",
    "cancel",
    "uh",
    "yes, cancel the other pickup",
    "yes, stop",
    "ok stop that",
  ])("is not approved by %j", async (text) => {
    const shop = await asking();
    await shop.answer(text);
    expect(shop.writes()).toEqual([]);
  });

  test("for another action is not approved by a yes that cancels", async () => {
    const shop = await openShop();
    const { history } = await shop.reply({ text: "Recall parcel PCL-7001" });
    await shop.reply({ text: "Yes, cancel it", history });
    expect(shop.writes()).toEqual([]);
  });

  test.each([
    ["yes please, and email me a confirmation", "", "Please answer with only yes or no."],
    ["can you repeat that?", ""],
    ["Does insurance cover breakage?", insurance.text],
    ["Who won the cup final?", "I don't know the answer to that."],
  ])("is offered again after %j, under a new id", async (text, answer, hint = "") => {
    const shop = await asking();
    const again = await shop.answer(text);
    expect(again.text).toBe([NOT_DONE, answer, shop.asked.text, hint].filter(Boolean).join("\n\n"));
    await shop.reply({ confirm: yes(shop.asked), history: shop.asked.history });
    expect(shop.writes()).toEqual([]);
    await shop.reply({ text: "yes", history: again.history });
    expect(shop.writes()).toHaveLength(1);
  });

  test.each(["Is there a fee?", "yes\nIs it free?"])("is offered again after a model's answer to %j", async (text) => {
    const call = { ...recalling("PCL-7001"), tool: cancel.name };
    const shop = await asking({ script: [call, { text: "It is free." }] });
    expect((await shop.answer(text)).text).toContain(`${NOT_DONE}\n\nIt is free.\n\n${shop.asked.text}`);
  });

  test.each(["hello", "I changed my mind", "Track parcel PCL-7002"])(
    "is dropped, and said to be, after %j",
    async (text) => {
      const turn = await (await asking()).answer(text);
      expect([turn.text.startsWith(NOT_DONE), turn.confirmation]).toEqual([true, undefined]);
    },
  );

  test.each([
    { confirm: { id: "an-old-one", approved: true } },
    { confirm: { id: "an-old-one", approved: false } },
    { text: "yes", inReplyTo: null },
  ])("stays open after an answer to another request: %j", async (input) => {
    const shop = await asking();
    const stale = await shop.reply({ ...input, history: shop.asked.history });
    expect([stale.confirmation, shop.writes()]).toEqual([shop.asked.confirmation, []]);
    await shop.reply({ confirm: yes(shop.asked), history: stale.history });
    expect(shop.writes()).toHaveLength(1);
  });

  test("says that a button does nothing once a member has taken over", async () => {
    const shop = await asking();
    const history = [...shop.asked.history, { role: "member", content: "Sam here." }];
    const turn = await shop.reply({ confirm: yes(shop.asked), history });
    expect([turn.text, turn.handoff, shop.writes()]).toEqual([expect.stringMatching(/sent nothing/), "silent", []]);
  });

  test("says that it was not done when the visitor signs in", async () => {
    const shop = await asking();
    const turn = await shop.reply({ resume: true, history: shop.asked.history, context: { visitor: ada } });
    expect(turn.text).toBe(NOT_DONE);
    expect((await shop.reply({ resume: true, history: turn.history, context: { visitor: ada } })).text).toBe("");
  });
});

describe("a request that waits for verification", () => {
  const book = {
    name: "book_courier",
    description: "Book a courier.",
    method: "POST",
    url: "API/couriers",
    verified_only: true,
    forward_identity: true,
    auth: { type: "hmac", secret: "marker-signing-key-0123456789abcdef" },
    parameters: [{ name: "time", format: "time", required: true, description: "The time of day" }],
  };

  async function resumeAfter(...messages) {
    const shop = await openShop({ tools: [track, book], knowledge: [insurance] });
    let turn = await shop.reply({ text: "Book a courier at 3pm" });
    const replies = [];
    for (const text of messages) {
      turn = await shop.reply({ text, history: turn.history });
      replies.push(turn.text);
    }
    return { replies, resumed: await shop.reply({ resume: true, history: turn.history, context: { visitor: ada } }) };
  }

  test.each([
    [["ok thanks"], "15:00"],
    [["why do you need my email?"], "15:00"],
    [["actually make it 5pm"], "17:00"],
    [["Does insurance cover breakage?", "Track my parcel", "PCL-7001", "thanks"], "15:00"],
  ])("is kept through %j", async (messages, time) => {
    const { resumed } = await resumeAfter(...messages);
    expect(resumed.confirmation).toMatchObject({ tool: book.name, arguments: { time: expect.stringContaining(time) } });
  });

  test("is not changed by a side question that had its own answer", async () => {
    const shop = await openShop({
      tools: [track, { ...recall, verified_only: true, forward_identity: true, auth: book.auth }],
    });
    let history = [];
    for (const text of ["Recall parcel PCL-7001", "Track my other parcel", "PCL-7002"])
      ({ history } = await shop.reply({ text, history }));
    const resumed = await shop.reply({ resume: true, history, context: { visitor: ada } });
    expect([shop.urls(), resumed.confirmation.arguments]).toEqual([["/parcels/PCL-7002"], { parcel_id: "PCL-7001" }]);
  });

  test("is given up by a no to a server's question for the address", async () => {
    const shop = await openShop({ tools: [book] });
    const asked = await shop.reply({ text: "Book a courier at 3pm" });
    const question = { role: "assistant", content: "What is your email address?", verification: "address" };
    const { history } = await shop.reply({ text: "never mind", history: [...asked.history, question] });
    expect((await shop.reply({ resume: true, history, context: { visitor: ada } })).text).toBe("");
  });

  test("is given as the reason for the question", async () => {
    expect((await resumeAfter("why do you need my email?")).replies).toEqual([
      expect.stringMatching(/still waiting.*private/),
    ]);
  });

  test("reaches a model with all that was said since", async () => {
    const script = [{ text: "[VERIFY]" }, { text: "Noted." }, { tool: book.name, arguments: { time: "17:00" } }];
    const shop = await openShop({ tools: [book], script });
    const first = await shop.reply({ text: "Book a courier at 3pm" });
    const { history } = await shop.reply({ text: "actually make it 5pm", history: first.history });
    const resumed = await shop.reply({ resume: true, history, context: { visitor: ada } });
    expect(shop.prompts[2].messages.at(-1).content).toMatch(/verified now.*3pm\nactually make it 5pm$/s);
    expect(resumed.confirmation.arguments.time).toMatch(/^17:00/);
  });
});

describe("messages that were sent to the team", () => {
  const at = (minutes) => ({ now: new Date(Date.UTC(2030, 0, 1, 9, minutes)) });
  const ended = { role: "handoff", state: "ended", at: at(3).now.toISOString() };

  async function waitingWith(...messages) {
    const shop = await openShop();
    let { history } = await shop.reply({ text: "I want to talk to a human", context: at(0) });
    for (const text of messages) ({ history } = await shop.reply({ text, history, context: at(1) }));
    return {
      history,
      resume: (more, minutes) => shop.reply({ resume: true, history: [...history, ...more], context: at(minutes) }),
      ...shop,
    };
  }

  test("are answered after the hand-back, once", async () => {
    const shop = await waitingWith("Track parcel PCL-7001", "anyone there?");
    const turn = await shop.resume([ended], 3);
    expect(turn.text).toBe("PCL-7001: In transit");
    expect((await shop.reply({ resume: true, history: turn.history })).text).toBe("");
  });

  test("are all answered when they are lookups", async () => {
    const shop = await waitingWith("Track parcel PCL-7001", "Track parcel PCL-7002");
    expect((await shop.resume([ended], 3)).card.items.map(({ title }) => title)).toEqual(["PCL-7001", "PCL-7002"]);
  });

  test("are answered when nobody came", async () => {
    const shop = await waitingWith("Track parcel PCL-7001");
    expect((await shop.resume([], 6)).text).toMatch(/^Nobody from the team.*\n\nPCL-7001: In transit$/);
  });

  test("are left alone when a member has replied, or they ask for nothing", async () => {
    const answered = await waitingWith("Track parcel PCL-7001");
    expect((await answered.resume([{ role: "member", content: "It is in transit." }, ended], 3)).text).toBe("");
    expect((await (await waitingWith("ok", "thanks")).resume([ended], 3)).text).toBe("");
  });

  test("do not send the conversation back to the team", async () => {
    const turn = await (await waitingWith("I want to talk to a human")).resume([], 6);
    expect(turn.handoff).toBeUndefined();
  });
});
