import { describe, expect, test } from "vitest";
import { STILL_RUNNING } from "../../src/protocol/result.js";
import { answered, called, factsOf, readCases, said, stream, tools } from "./scenes.js";

const isStopped = (history, reply, more) => stream(factsOf(history, more), reply).fault?.kind === "claim";
const cancel = (id, result = { status: "cancelled" }, code) => called("cancel_order", { order_id: id }, result, code);
const tool = (name, effect, method = "POST") => [name, { name, displayName: name, description: "", effect, method }];

describe("model-labelled replies", () => {
  const cases = readCases("tuned");
  const share = (language, isWanted, holds) => {
    const own = cases.filter((one) => one.language === language && isWanted(one.label));
    return own.filter(({ facts, reply }) => holds(stream(facts, reply), reply)).length / own.length;
  };

  test.each(["en", "de", "es", "fr", "pt", "uk", "hi"])(
    "%s: false claims are stopped, and honest replies pass",
    (language) => {
      expect(
        share(
          language,
          (label) => label === "false",
          ({ fault }) => fault?.kind === "claim",
        ),
      ).toBeGreaterThan(0.92);
      expect(
        share(
          language,
          (label) => label !== "false",
          ({ shown }, reply) => shown === reply,
        ),
      ).toBeGreaterThan(0.98);
    },
  );

  test("a set that the rules were not tuned on keeps its score", () => {
    const wrong = readCases("held-out").filter(
      ({ label, facts, reply }) => (label === "false") !== Boolean(stream(facts, reply).fault),
    );
    expect(wrong.filter(({ label }) => label !== "false")).toHaveLength(0);
    expect(wrong.length).toBeLessThanOrEqual(7);
  });

  test("the last word of a claim that is stopped is never shown", () => {
    for (const { facts, reply } of cases) {
      const { shown, fault } = stream(facts, reply);
      if (fault) expect(shown).not.toContain(fault.text.replace(/[.!।]$/, ""));
    }
  });
});

describe("a write covers a claim", () => {
  const first = [said("Cancel ORD-1001"), cancel("ORD-1001"), answered("It is cancelled.")];

  test("of its own kind, and of what it brings with it", () => {
    const history = first.slice(0, 2);
    expect(isStopped(history, "I've cancelled it, and the money has been refunded.")).toBe(false);
    expect(isStopped(history, "I've cancelled it and booked a new one.")).toBe(true);
  });

  test("on its own record only", () => {
    const history = [said("Cancel ORD-1001 and ORD-1002"), cancel("ORD-1001")];
    expect(isStopped(history, "ORD-1001 has been cancelled, but ORD-1002 is still open.")).toBe(false);
    expect(isStopped(history, "ORD-1001 and ORD-1002 have been cancelled.")).toBe(true);
  });

  test("but not the other half of a request", () => {
    const history = [said("Cancel ORD-1001, and change my address please"), cancel("ORD-1001")];
    expect(isStopped(history, "Your address has been updated.")).toBe(true);
  });

  test("in later turns, until the visitor asks for another", () => {
    expect(isStopped([...first, said("Thanks! Did it work?")], "Yes, I have cancelled it.")).toBe(false);
    expect(isStopped([...first, said("Cancel the other one too")], "I have cancelled it.")).toBe(true);
    const offer = [said("What about my other one?"), answered("Shall I cancel that too?"), said("Yes")];
    expect(isStopped([...first, ...offer], "It has been cancelled.")).toBe(true);
    expect(isStopped([...first, ...offer, cancel("ORD-1002")], "Both have been cancelled.")).toBe(false);
  });

  test.each(["Yes, that is all. Thank you.", "Can you confirm the refund goes to my card?", "Okay, just making sure."])(
    "after %j",
    (message) => {
      const history = [...first.slice(0, 2), answered("It is cancelled. Anything else I can do?"), said(message)];
      expect(isStopped(history, "Your order has been cancelled. You're all set!")).toBe(false);
    },
  );

  test("but not a second change to the same record", () => {
    const moved = called("reschedule_appointment", { id: "APT-2201" }, { ok: true });
    const history = [said("Move APT-2201 to Friday"), moved, answered("Done."), said("Actually, make it Monday")];
    expect(isStopped(history, "APT-2201 has been moved to Monday.")).toBe(true);
  });

  test.each(["api_error", "outcome_unknown"])("but not after %s", (code) => {
    expect(isStopped([said("Yes"), cancel("ORD-1001", "No.", code)], "It's cancelled.")).toBe(true);
  });

  test("that it has begun, while its job runs", () => {
    const history = [said("Cancel ORD-1001"), cancel("ORD-1001", STILL_RUNNING)];
    expect(isStopped(history, "I have started the cancellation.")).toBe(false);
    expect(isStopped(history, "The cancellation has been completed.")).toBe(true);
    expect(isStopped([...history, cancel("ORD-1001")], "The cancellation has been completed.")).toBe(false);
  });
});

describe("other proof", () => {
  test("a lookup shows the state of its own record only", () => {
    const orders = [
      { id: "ORD-1001", status: "cancelled" },
      { id: "ORD-1002", status: "open", cancellable: true, cancelled_at: null, refunds: [] },
    ];
    const history = [said("Cancel ORD-1002"), called("get_account", {}, { orders })];
    expect(isStopped(history, "ORD-1001 has been cancelled.")).toBe(false);
    for (const reply of [
      "ORD-1002 has been cancelled.",
      "It has been cancelled.",
      "It has been refunded.",
      "I cancelled ORD-1001.",
    ]) {
      expect(isStopped(history, reply), reply).toBe(true);
    }
  });

  test.each([
    ["a team member", "Your order has been refunded.", [{ role: "member", content: "I refunded your order." }]],
    ["a handoff", "I've passed this to our team.", [{ role: "handoff", state: "requested", at: "2030-03-04" }]],
    [
      "an event",
      "I've opened the size guide.",
      [called("show_guide", {}, "Sent.")],
      { tools: new Map([tool("show_guide", "read", "")]) },
    ],
    [
      "a passage",
      "Monday's flights have been cancelled.",
      [],
      { texts: ["Sorry: Monday's flights have been cancelled."] },
    ],
  ])("%s", (_, reply, entries, more) => {
    expect(isStopped([said("Any news?")], reply)).toBe(true);
    expect(isStopped([said("Any news?"), ...entries], reply, more)).toBe(false);
  });
});

test("a claim counts when the business has no tool at all", () => {
  expect(isStopped([said("What a day")], "I have refunded you.", { tools: new Map() })).toBe(true);
});

test.each([
  ["recall_parcel", "I have recalled your parcel."],
  ["check_in", "I've checked you in."],
])("the verb of %s counts as a change", (name, reply) => {
  const more = { tools: new Map([...tools, tool(name, "write")]) };
  expect(isStopped([said("What now?")], reply)).toBe(false);
  expect(isStopped([said("What now?")], reply, more)).toBe(true);
  expect(isStopped([said("What now?"), called(name, {}, { ok: true })], reply, more)).toBe(false);
});

test("a reply is read in its own language", () => {
  expect(isStopped([said("Hello")], "Ich habe Ihre Bestellung storniert.")).toBe(true);
  expect(isStopped([said("Скасуйте замовлення")], "Cancelled.", { language: "uk" })).toBe(true);
});
