import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nextWaiting, waitingIn } from "../../src/protocol/waiting.js";
import { openRefunds, refunding } from "./refunds.js";
import { ada, balance, recall, track, tracking, yes } from "./shop.js";

const openLarge = (options) => openRefunds({ order: { total: 900 }, more: [recall, balance], ...options });
const WITH_TEAM =
  "We check larger refunds by hand. A person from the team will decide this: Refund order. I'll post the result here.";
const ABOUT = "About your request: Refund order (order id: ORD-7733).";
const CHANGED = "The details have changed, so nothing was sent: Refund order.";
const SENT = [{ amount: 900, ledger: "marker-ledger" }];

describe("a call that the team decides", () => {
  test("is announced in the approval, and after the yes waits", async () => {
    const shop = await openLarge({ script: [refunding(), { text: "" }] });
    const asked = await shop.ask();
    expect(asked.text).toContain("A person from the team will review this first.");
    const turn = await shop.agree(asked);
    expect(turn.text).toBe(WITH_TEAM);
    expect(turn.teamRequest).toMatchObject({
      id: asked.confirmation.id,
      ...refunding(),
      terms: { values: { amount: 900 }, teamRules: [{ index: 1 }] },
    });
    expect(waitingIn(turn.history)).toEqual({ for: "nothing", team: [{ id: turn.teamRequest.id, ...refunding() }] });
    expect(JSON.stringify([turn.history, shop.events, shop.prompts])).not.toContain("marker-ledger");
    expect([turn.trace.fallback, shop.writes()]).toEqual([undefined, []]);
  });

  test.each([
    refunding(),
    { status: 400 },
    ...["Your order has been refunded.", "Your refund is on its way.", "All done!"].map((text) => ({ text })),
  ])("stays as it is when the model then gives %j", async (step) => {
    const turn = await (await openLarge({ script: [refunding(), step] })).request();
    expect([turn.text, turn.confirmation, waitingIn(turn.history).team.length]).toEqual([WITH_TEAM, undefined, 1]);
  });

  const both = { text: "Please refund ORD-7733 and ORD-9001" };
  const twoCalls = { calls: [refunding(), refunding("ORD-9001")] };

  test("lets a model go on with the visitor's next request", async () => {
    const shop = await openLarge({ script: [twoCalls, refunding("ORD-9001"), { text: "" }] });
    const first = await shop.request(both);
    expect([first.teamRequest, first.confirmation]).toMatchObject([refunding(), refunding("ORD-9001")]);
    expect(waitingIn((await shop.agree(first)).history).team).toMatchObject(twoCalls.calls);
  });

  test("names the next request as not done, when there is no team", async () => {
    const turn = await (await openLarge({ script: [twoCalls] })).ask({ ...both, hasTeam: false });
    expect(turn.text).toContain("Not done yet: Refund order.");
  });

  test("is one for a turn, and a second is named as not done", async () => {
    const tool = { ...track, rules: [{ require: "false", otherwise: "team" }] };
    const turn = await (await openLarge({ more: [tool] })).ask({ text: "Track parcels PCL-2000 and PCL-3000" });
    expect(turn.text).toMatch(/^PCL-2000: A person from the team will .*\n\nPCL-3000: Not done yet: Track parcel/);
    expect(waitingIn(turn.history).team).toMatchObject([tracking("PCL-2000")]);
  });

  test("goes to the team at once with confirm: false", async () => {
    const shop = await openLarge({ tool: { confirm: false } });
    const turn = await shop.ask();
    expect([turn.text, turn.teamRequest.id]).toEqual([WITH_TEAM, turn.calls[0].key]);
    await shop.decide(turn, "approved");
    expect(shop.bodies()).toEqual(SENT);
  });

  test("can be a read, whose result then follows", async () => {
    const shop = await openLarge({ more: [{ ...balance, rules: [{ require: "false", otherwise: "team" }] }] });
    shop.order.balance = 42;
    const context = { visitor: ada };
    const turn = await shop.ask({ text: "Show my account balance", context });
    expect(turn.text).toMatch(/^A person from the team will decide/);
    expect((await shop.decide(turn, "approved", { context })).text).toContain("Balance: 42");
  });

  test("promises no later message in a phone call", async () => {
    const turn = await (await openLarge()).request({ context: { channel: "voice" } });
    expect(turn.text).toMatch(/will decide this: Refund order\.$/);
  });

  test.each([true, false])(
    "with no team is not put to the visitor, and offers a person (confirm: %s)",
    async (confirm) => {
      const turn = await (await openLarge({ tool: { confirm } })).ask({ hasTeam: false });
      expect(turn.text).toBe(
        "We check larger refunds by hand. A person has to decide this, so nothing was sent: Refund order.\n\nWould you like to talk to a person?\n\n1. Talk to a person",
      );
      expect([turn.confirmation, turn.teamRequest]).toEqual([undefined, undefined]);
      expect(waitingIn(turn.history)).toEqual({ for: "choice", offer: "person" });
      const alone = await (await openLarge({ tool: { confirm }, handoff: false })).ask({ hasTeam: false });
      expect(alone.text).toMatch(/Refund order\.$/);
    },
  );

  test.each([undefined, [refunding(), refunding()]])("is joined when it is asked for again", async (script) => {
    const shop = await openLarge({ script });
    const again = await shop.ask({ history: (await shop.request()).history });
    expect(again.text).toBe("That is already with the team: Refund order. I'll post the result here.");
    expect([again.confirmation, again.teamRequest, again.calls]).toEqual([undefined, undefined, []]);
  });

  test("does not keep a model from a second request in the same move", async () => {
    const shop = await openLarge({ script: [refunding(), { text: "" }, twoCalls] });
    const turn = await shop.ask({ text: "Refund that and ORD-9001", history: (await shop.request()).history });
    expect(turn.text).toMatch(/^That is already with the team/);
    expect(turn.confirmation.arguments).toEqual({ order_id: "ORD-9001" });
  });
});

describe("while a request waits, the visitor is told that it is still with the team", () => {
  const STILL = "This is still with the team: Refund order. Only they can stop it now.";
  const OFFER = "Would you like to talk to a person?\n\n1. Talk to a person";
  async function say(text, reply, context) {
    const shop = await openLarge({ script: reply && [refunding(), { text: "" }, { text: reply }] });
    return { ...shop, turn: await shop.ask({ text, context, history: (await shop.request()).history }) };
  }

  test.each(["never mind", "Never mind, cancel that request", "stop", "I'd rather keep it"])(
    "after: %s",
    async (text) => {
      expect((await say(text)).turn.text).toBe(`${STILL} ${OFFER}`);
    },
  );

  test("in German", async () => {
    expect((await say("Doch nicht", undefined, { language: "de" })).turn.text).toMatch(/^Das liegt weiter beim Team/);
  });

  test("when the engine has no answer", async () => {
    expect((await say("Any news?")).turn.text).toContain(STILL);
  });

  test("when a model agrees to drop it", async () => {
    const { turn, prompts } = await say("never mind", "No problem, I won't do it.");
    expect(turn.text.endsWith(`${STILL} ${OFFER}`)).toBe(true);
    expect(prompts.at(-1).messages.at(-1).content).toContain("You cannot withdraw");
  });

  test("but not after other talk, or a no to the offer", async () => {
    expect((await say("Are you open today?", "Yes, we are.")).turn.text).toBe("Yes, we are.");
    const { ask, turn } = await say("never mind");
    expect((await ask({ text: "no", history: turn.history })).text).toMatch(/^All right/);
  });
});

describe("the team's approval", () => {
  test("sends the call once, and tells the outcome with its card and event", async () => {
    const shop = await openLarge();
    const waiting = await shop.request();
    const turns = await Promise.all([shop.decide(waiting, "approved"), shop.decide(waiting, "approved")]);
    expect(shop.bodies()).toEqual(SENT);
    expect(turns[0].text).toBe(
      "The team has approved your request: Refund order (order id: ORD-7733).\n\nDone: Refund order.\n\nReceipt 18",
    );
    expect(turns[1].text).toContain("no longer open");
    expect(turns[0].card).toEqual({ title: "Receipt 18" });
    expect(shop.events.filter(({ type }) => type === "event")).toHaveLength(1);
    expect(waitingIn(turns[0].history)).toEqual({ for: "nothing" });
    const late = await shop.decide({ ...waiting, history: turns[0].history }, "declined");
    expect([late.text, late.history]).toEqual(["", turns[0].history]);
  });

  test("does not outrank a rule that now refuses", async () => {
    const shop = await openLarge();
    const waiting = await shop.request();
    shop.order.status = "lost";
    expect((await shop.decide(waiting, "approved")).text).toBe(`${ABOUT}\n\nThis order is still on its way.`);
    expect(shop.writes()).toEqual([]);
  });

  test("of terms that have changed asks the visitor again, and then the team", async () => {
    const shop = await openLarge();
    const waiting = await shop.request();
    shop.order.total = 950;
    const again = await shop.decide(waiting, "approved");
    expect(again.text).toContain(`${ABOUT}\n\n${CHANGED}\n\nPlease confirm`);
    expect(again.text).toContain("€950.00");
    const second = await shop.agree(again);
    expect([waitingIn(second.history).team.length, shop.writes()]).toEqual([1, []]);
    await shop.decide(second, "approved");
    expect(shop.bodies()).toMatchObject([{ amount: 950 }]);
  });

  test("of a tool that has changed or gone sends nothing", async () => {
    const shop = await openLarge();
    const { teamRequest: request, history } = await shop.request();
    const input = { team: { request, decision: "approved" }, history, hasTeam: true };
    const edited = await shop.rebuild(shop.tools.map((tool) => ({ ...tool, timeout_ms: 9000 }))).reply(input);
    expect([edited.text.includes(CHANGED), edited.confirmation.tool]).toEqual([true, "refund_order"]);
    const gone = await shop.rebuild([recall]).reply(input);
    expect([gone.text.endsWith("Ask again if you still need it."), shop.writes()]).toEqual([true, []]);
  });

  test("sends nothing once the visitor is proven to be somebody else", async () => {
    const shop = await openLarge();
    const waiting = await shop.request({ context: { visitor: ada } });
    const turn = await shop.decide(waiting, "approved", { context: { visitor: { ...ada, email: "bob@example.com" } } });
    expect([turn.confirmation, shop.writes()]).toEqual([undefined, []]);
  });

  test("covers only the rules that the member saw", async () => {
    const shop = await openLarge();
    const waiting = await shop.request();
    shop.order.flagged = true;
    const again = await shop.decide(waiting, "approved");
    expect(again.teamRequest.terms.teamRules.map(({ index }) => index)).toEqual([1, 2]);
    expect(waitingIn(again.history).team.map(({ id }) => id)).toEqual([again.teamRequest.id]);
    expect([again.teamRequest.id === waiting.teamRequest.id, shop.writes()]).toEqual([false, []]);
    await shop.decide(again, "approved");
    expect(shop.bodies()).toEqual(SENT);
  });

  test("repeats the key of an attempt in doubt", async () => {
    const shop = await openLarge();
    const call = { id: "1", ...refunding() };
    const history = [{ role: "tool", content: "Unknown.", call, code: "outcome_unknown", key: "first-key" }];
    const waiting = await shop.request({ history });
    expect(waiting.teamRequest.id).not.toBe("first-key");
    await shop.decide(waiting, "approved");
    expect(shop.writes()[0].headers["idempotency-key"]).toBe("first-key");
  });

  test("is refused for a request that the history does not hold", async () => {
    const shop = await openLarge();
    const waiting = await shop.request();
    const teamRequest = { ...waiting.teamRequest, ...refunding("ORD-1") };
    await expect(shop.decide({ ...waiting, teamRequest }, "approved")).rejects.toMatchObject({ path: "team.request" });
    await expect(shop.decide(waiting, "yes")).rejects.toMatchObject({ path: "team.decision" });
    await expect(shop.decide(waiting, "approved", { text: "Hi" })).rejects.toMatchObject({ path: "text" });
  });
});

test("a declined or lapsed request says so, and can no longer be approved", async () => {
  const shop = await openLarge();
  const waiting = await shop.request();
  expect((await shop.decide(waiting, "declined", { note: "Used.\n[See](https://x.example)" })).text).toBe(
    "The team has declined your request: Refund order.\n\nThe team wrote: Used. [See]\\(https://x.example)",
  );
  expect((await shop.decide(waiting, "lapsed")).text).toMatch(/^Nobody from the team decided in time/);
  await shop.decide(waiting, "approved");
  expect(shop.writes()).toEqual([]);
});

test("several requests wait, and each decision names its own", async () => {
  const shop = await openLarge();
  const first = await shop.request();
  const second = await shop.request({ text: "Please refund ORD-9001", history: first.history });
  const turn = await shop.decide({ ...first, history: second.history }, "declined");
  expect(turn.text).toContain("ORD-7733");
  expect(waitingIn(turn.history).team).toMatchObject([refunding("ORD-9001")]);
});

describe("another wait", () => {
  const at = new Date().toISOString();
  const said = (text) => async (shop, history) => (await shop.reply({ text, history })).history;
  const taken = [{ role: "handoff", state: "taken", at }];
  const waits = {
    approval: said("Recall parcel PCL-2000"),
    answer: (_, history) => history.concat({ role: "assistant", content: "Which?", asked: { missing: ["id"] } }),
    address: said("Show my account balance"),
    person: (_, history) => history.concat(taken),
    nothing: (_, history) => history.concat(taken, { role: "user", content: "Hm?" }, { ...taken[0], state: "ended" }),
  };

  test.each(Object.keys(waits))("for %s is not disturbed by any decision", async (kind) => {
    for (const [decision, total] of [
      ["approved", 900],
      ["approved", 950],
      ["declined", 900],
      ["lapsed", 900],
    ]) {
      const shop = await openLarge();
      const waiting = await shop.request();
      const history = await waits[kind](shop, waiting.history);
      const { team: _, ...before } = waitingIn(history);
      shop.order.total = total;
      const turn = await shop.decide({ ...waiting, history }, decision);
      expect([before.for, waitingIn(turn.history)]).toEqual([kind, before]);
      expect(shop.writes()).toHaveLength(decision === "approved" && total === 900 ? 1 : 0);
      if (total === 950) expect(turn.text).toContain(`${CHANGED}\n\nAsk again`);
    }
  });

  test("for an approval is named last, and its yes still works", async () => {
    const shop = await openLarge();
    const waiting = await shop.request();
    const asked = await shop.reply({ text: "Recall parcel PCL-2000", history: waiting.history });
    const { text, history } = await shop.decide({ ...waiting, history: asked.history }, "declined");
    expect(text).toMatch(/This still waits for your yes or no: Recall parcel \(parcel id: PCL-2000\)\.$/);
    expect((await shop.reply({ confirm: yes(asked), history })).text).toBe("Done: Recall parcel.");
  });

  test("moves on in the same way with and without requests beside it", () => {
    const entries = fc.constantFrom(
      { role: "user", content: "" },
      { role: "member", content: "" },
      ...["requested", "taken", "ended"].map((state) => ({ role: "handoff", state, at })),
      ...[
        {},
        { offer: "person" },
        { approval: { id: "a" } },
        { needsVerification: true },
        { verification: "code" },
      ].map((more) => ({ role: "assistant", content: "", ...more })),
      { role: "server", did: "spend_approval" },
    );
    const team = [{ id: "r", ...refunding() }];
    fc.assert(
      fc.property(fc.array(entries), (history) => {
        expect(history.reduce(nextWaiting, { for: "nothing", team })).toEqual({ ...waitingIn(history), team });
      }),
    );
  });
});

describe("after a crash", () => {
  test("followUp gives the request from the stored result", async () => {
    const shop = await openLarge();
    const asked = await shop.ask();
    const { calls, teamRequest } = await shop.agree(asked);
    const late = shop.assistant.followUp({ ...calls[0], history: asked.history, hasTeam: true });
    expect([late.text, late.teamRequest]).toEqual([WITH_TEAM, teamRequest]);
    await shop.decide({ teamRequest, history: asked.history.concat(late.entries) }, "approved");
    expect(shop.bodies()).toEqual(SENT);
  });

  test("followUp ends the request whose approved call it reports", async () => {
    const shop = await openLarge();
    const waiting = await shop.request();
    const { calls } = await shop.decide(waiting, "approved");
    const late = shop.assistant.followUp({ ...calls[0], history: waiting.history, hasTeam: true });
    expect(late.text).toContain(`${ABOUT}\n\nDone: Refund order.`);
    expect(waitingIn(waiting.history.concat(late.entries))).toEqual({ for: "nothing" });
  });
});

describe("asked later whether it went through, a model", () => {
  async function askLater(decision, text, input, later) {
    const shop = await openLarge({ script: [refunding(), { text: "" }, { text }, { text: "Let me see." }] });
    const waiting = await shop.request();
    const { history } = decision ? await shop.decide(waiting, decision, input) : waiting;
    return { shop, text: (await shop.reply({ text: "Did my refund go through?", history, ...later })).text };
  }

  test.each([
    [undefined, "Yes, your refund has been issued."],
    [undefined, "Yes, your refund went through."],
    [undefined, "Yes, your refund has been sent."],
    [undefined, "Yes, the money has been transferred."],
    [undefined, "Yes, it has been sent."],
    [undefined, "Yes, the team has sent your refund."],
    [undefined, "Yes, your refund has been approved."],
    ["declined", "Yes, I have refunded the order."],
    ["declined", "Yes, the order has been refunded."],
    [undefined, "Yes, the team has approved your refund."],
    [undefined, "Ja, Ihre Bestellung wurde erstattet."],
    [undefined, "The team approved your refund."],
    [undefined, "Your refund was declined."],
    [undefined, "Ihre Erstattung wurde abgelehnt."],
    ["lapsed", "Your refund was processed."],
  ])("when %s cannot say: %s", async (decision, claim) => {
    expect((await askLater(decision, claim)).text).not.toContain(claim);
  });

  test.each([
    [undefined, "Not yet. It is with the team, and a person will decide."],
    [undefined, "Your request has been passed to the team, and is waiting for their decision."],
    ["approved", "Yes, the order has been refunded."],
    ["declined", "No, the team has declined your refund."],
    [undefined, "The team has received your request."],
    [undefined, "Your request has been submitted for review."],
    [undefined, "The team has been notified, and will decide soon."],
    [undefined, "Your order is unchanged for now."],
    ["approved", "Yes, the team has approved your refund."],
    ["declined", "Your refund was declined. You can call +44 20 7946 0321."],
    ["lapsed", "No. The request lapsed, so nothing was refunded."],
  ])("when %s can say: %s", async (decision, truth) => {
    const { shop, text } = await askLater(decision, truth, { note: "Call +44 20 7946 0321" });
    expect(text).toBe(truth);
    expect(JSON.stringify(shop.prompts)).not.toContain("marker-ledger");
  });

  test.each([
    [
      "de",
      "Wurde meine Erstattung ausgeführt?",
      "Ja, das Team hat die Erstattung genehmigt.",
      "Ihre Anfrage wurde an das Team weitergeleitet.",
      "Ihre Erstattung wurde vom Team abgelehnt.",
    ],
    [
      "es",
      "¿Se hizo mi reembolso?",
      "Sí, el equipo ha aprobado su reembolso.",
      "Su solicitud ha sido enviada al equipo.",
      "El equipo ha rechazado su reembolso.",
    ],
    [
      "fr",
      "Mon remboursement est-il passé ?",
      "Oui, l'équipe a approuvé votre remboursement.",
      "Votre demande a été transmise à l'équipe.",
      "L'équipe a refusé votre remboursement.",
    ],
    [
      "pt",
      "O meu reembolso foi feito?",
      "Sim, a equipe aprovou o seu reembolso.",
      "A sua solicitação foi enviada para a equipe.",
      "A equipe recusou o seu reembolso.",
    ],
    [
      "uk",
      "Чи пройшло моє відшкодування?",
      "Так, команда схвалила ваше відшкодування.",
      "Ваш запит передано команді.",
      "Команда відхилила ваше відшкодування.",
    ],
    [
      "hi",
      "क्या मेरा रिफंड हो गया?",
      "हाँ, टीम ने आपका रिफंड मंज़ूर कर दिया है।",
      "आपका अनुरोध टीम को भेज दिया गया है।",
      "टीम ने आपका रिफंड अस्वीकार कर दिया है।",
    ],
  ])("in %s can say what the team has, and not that it approved", async (language, question, lie, waits, declined) => {
    const ask = async (decision, text) =>
      (await askLater(decision, text, {}, { text: question, context: { language } })).text;
    expect(await ask(undefined, lie)).not.toContain(lie);
    expect([await ask(undefined, waits), await ask("declined", declined)]).toEqual([waits, declined]);
  });
});

test("a job that the team approved goes through onJob", async () => {
  const job = { id_path: "receipt", poll_url: "API/jobs/{value}", status_path: "status", done: "done" };
  const shop = await openLarge({ tool: { job }, toolbox: { sleep: async () => {} } });
  const jobs = [];
  const turn = await shop.decide(await shop.request(), "approved", { onJob: (one) => void jobs.push(one) });
  expect(turn.text).toMatch(/approved your request.*Started, but not finished yet: Refund order\. I'll post/s);
  expect(jobs).toMatchObject([{ ...refunding(), key: turn.calls[0].key }]);
});

test("a claimed call is sent only if beforeSend still allows it after the lookups", async () => {
  const shop = await openRefunds();
  const agree = async (beforeSend) => shop.agree(await shop.ask(), { approvals: { claim: () => true, beforeSend } });
  expect((await agree(() => false)).calls).toEqual([]);
  await expect(agree(() => Promise.reject(new Error("The store is away.")))).rejects.toThrow("The store is away.");
  expect(shop.bodies()).toEqual([]);
  await agree(async () => true);
  expect(shop.bodies()).toHaveLength(1);
});
