import fc from "fast-check";
import { expect, test } from "vitest";
import { activeVerification, NOTHING, nextWaiting, verificationOf, waitingIn } from "../../src/protocol/waiting.js";

const AT = "2027-01-04T09:00:00.000Z";
const id = fc.constantFrom("a", "b");
const user = { role: "user", content: "Hello" };
const said = (fields) => ({ role: "assistant", content: "…", ...fields });
const handoff = (state) => ({ role: "handoff", state, at: AT });

/** What may happen without ending a verification. */
const aside = fc.oneof(
  fc.constantFrom(
    user,
    { role: "tool", content: "{}" },
    said(),
    said({ needsVerification: true }),
    said({ asked: { missing: ["order_id"] } }),
    said({ offer: "person" }),
    said({ verification: "address" }),
    said({ verification: "code" }),
    { role: "server", did: "take_address" },
    { role: "server", did: "spend_approval" },
  ),
  id.map((one) => said({ approval: { id: one, tool: "cancel_order", arguments: {}, nonce: "n", expiresAt: AT } })),
  id.map((one) => said({ cancels: one })),
);
const step = fc.oneof(
  { weight: 4, arbitrary: aside },
  fc.constantFrom(
    said({ needsVerification: false }),
    { role: "member", content: "Hi" },
    ...["requested", "taken", "ended"].map(handoff),
  ),
);
const steps = fc.array(step, { maxLength: 25 });
const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 500 });

test("a wait that is stored as JSON and moved on is the wait of the whole history", () =>
  holds(steps, steps, (first, second) => {
    const stored = JSON.parse(JSON.stringify(waitingIn(first)));
    const before = structuredClone(stored);
    expect(second.reduce(nextWaiting, stored)).toEqual(waitingIn([...first, ...second]));
    expect(stored).toEqual(before);
  }));

test("an approval is open only until somebody speaks, or it is spent or cancelled", () =>
  holds(steps, (history) => {
    const waiting = waitingIn(history);
    if (waiting.for !== "approval") return;
    const since = history.slice(history.findLastIndex(({ approval }) => approval));
    expect(since[0].approval).toEqual(waiting.approval);
    const ends = ({ role, did, cancels }) =>
      ["user", "member", "handoff"].includes(role) || did === "spend_approval" || cancels === waiting.approval.id;
    expect(since.filter(ends)).toEqual([]);
  }));

test("only a hand-back ends the wait for a person, and it counts the messages since the team last wrote", () =>
  holds(steps, fc.array(aside), (history, meanwhile) => {
    const waiting = waitingIn([...history, { role: "member", content: "Hi" }, ...meanwhile]);
    const unanswered = meanwhile.filter(({ role }) => role === "user").length;
    expect(waiting).toEqual({ for: "person", unanswered });
    expect(nextWaiting(waiting, handoff("ended"))).toEqual(unanswered ? { for: "nothing", unanswered } : NOTHING);
  }));

test("a verification outlasts every message, question and approval, and counts the messages", () =>
  holds(fc.array(aside), (meanwhile) => {
    const waiting = waitingIn([user, said({ needsVerification: true }), ...meanwhile]);
    expect(verificationOf(waiting).unanswered).toBe(1 + meanwhile.filter(({ role }) => role === "user").length);
    expect(nextWaiting(waiting, said({ needsVerification: false }))).toEqual(NOTHING);
  }));

test("no mail is owed while a question, an approval or a person is awaited", () =>
  holds(steps, (history) => {
    const waiting = waitingIn(history);
    if (!activeVerification(waiting)) expect(verificationOf(waiting)?.for).not.toBe("mailing");
  }));

test("spending an approval before its turn is stored gives the same wait as the turn alone", () =>
  holds(steps, (history) => {
    const spent = waitingIn([...history, { role: "server", did: "spend_approval" }, user]);
    expect(spent).toEqual(waitingIn([...history, user]));
  }));
