import { describe, expect, test } from "vitest";
import { openShop, recall, recalling, track, tracking, yes } from "./shop.js";

const ids = (count) => Array.from({ length: count }, (_, n) => `PCL-${7001 + n}`);
const results = ({ messages }) => messages.filter(({ role }) => role === "tool").map(({ content }) => content);

describe("a round of reads", () => {
  test("is sent side by side, and gives one card and one more request", async () => {
    // No parcel is answered until all five have been asked for.
    const waiting = [];
    const answer = ({ url }) =>
      new Promise((resolve) => {
        waiting.push(() => resolve({ json: { id: url.split("/")[2], status: "In transit" } }));
        if (waiting.length === 5) for (const release of waiting.reverse()) release();
      });
    const script = [{ calls: ids(5).map(tracking) }, { text: "All are on their way." }];
    const shop = await openShop({ answer, script, fastPath: false });
    const turn = await shop.reply({ text: `Compare ${ids(5).join(", ")}` });
    const items = ids(5).map((title) => ({ title, subtitle: "In transit" }));
    expect(shop.events.filter(({ type }) => type === "card")).toEqual([
      { type: "card", card: { title: "Results: 5", items } },
    ]);
    expect([turn.text, shop.prompts.length]).toEqual(["All are on their way.", 2]);
    expect(turn.history.filter(({ role }) => role === "tool").map(({ sameRound }) => !!sameRound)).toEqual([
      false,
      true,
      true,
      true,
      true,
    ]);
  });

  test("holds ten, and the model is told of the others", async () => {
    const shop = await openShop({ script: [{ calls: ids(12).map(tracking) }, { text: "Here." }], fastPath: false });
    await shop.reply({ text: `Compare ${ids(12).join(", ")}` });
    expect(shop.urls().toSorted()).toEqual(ids(10).map((id) => `/parcels/${id}`));
    expect(results(shop.prompts[1]).map((result) => /At most 10/.test(result))).toEqual([
      ...Array(10).fill(false),
      true,
      true,
    ]);
  });

  test("sends a repeated call once, and an invented one never", async () => {
    const calls = ["PCL-7001", "PCL-7001", "PCL-9999", "PCL-7002"].map(tracking);
    const shop = await openShop({ script: [{ calls }, { text: "Here." }], fastPath: false });
    await shop.reply({ text: "Compare PCL-7001 and PCL-7002" });
    expect(shop.urls().toSorted()).toEqual(["/parcels/PCL-7001", "/parcels/PCL-7002"]);
    expect(results(shop.prompts[1])).toEqual(
      [/In transit/, /just made/, /Not sent.*parcel_id/, /In transit/].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test("says which of them failed", async () => {
    const answer = ({ url }) =>
      url.endsWith("2") ? { status: 404, json: {} } : { json: { id: "PCL-7001", status: "Here" } };
    const shop = await openShop({
      answer,
      script: [{ calls: ids(2).map(tracking) }, { text: "One is here." }],
      fastPath: false,
    });
    const turn = await shop.reply({ text: "Compare PCL-7001 and PCL-7002" });
    expect(turn.text).toBe("PCL-7002: I couldn't find anything for that.\n\nOne is here.");
  });
});

describe("a write", () => {
  const text = "Check PCL-7001 and PCL-7002, and recall both parcels";

  test("waits for the reads of its round, and then is alone", async () => {
    const both = ids(2).map(recalling);
    const script = [{ calls: [both[0], tracking("PCL-7001")] }, { calls: both }, both[1], { text: "That is all." }];
    const shop = await openShop({ script, fastPath: false });
    const first = await shop.reply({ text });
    expect(results(shop.prompts[1])[0]).toMatch(/A change is made alone/);
    expect([shop.urls(), first.confirmation.arguments]).toEqual([["/parcels/PCL-7001"], { parcel_id: "PCL-7001" }]);
    const second = await shop.reply({ confirm: yes(first), history: first.history });
    await shop.reply({ confirm: yes(second), history: second.history });
    expect(shop.writes().map(({ url }) => url)).toEqual(["/parcels/PCL-7001/recall", "/parcels/PCL-7002/recall"]);
  });

  test("without approval is still one a round", async () => {
    const shop = await openShop({
      tools: [{ ...recall, confirm: false }],
      script: [{ calls: ids(2).map(recalling) }, { text: "One more to go." }],
    });
    await shop.reply({ text });
    expect(shop.writes().map(({ url }) => url)).toEqual(["/parcels/PCL-7001/recall"]);
  });

  test("can be put to the visitor after the last round", async () => {
    const shop = await openShop({ script: [...ids(3).map(tracking), recalling("PCL-7003")], fastPath: false });
    const turn = await shop.reply({ text: `Recall whichever of ${ids(3).join(", ")} is late` });
    expect(turn.confirmation.arguments).toEqual({ parcel_id: "PCL-7003" });
  });
});

describe("the rounds", () => {
  const script = ({ tool_choice }, round) =>
    tool_choice === "none" ? { text: "So far so good." } : tracking(`PCL-${7001 + round}`);

  test.each([
    [undefined, 3],
    [1, 1],
    [10, 10],
  ])("with the limit %s are %i, and the reply says what is left", async (rounds, count) => {
    const shop = await openShop({ script, tools: [track], fastPath: false, limits: { rounds } });
    const turn = await shop.reply({ text: `Compare ${ids(12).join(", ")}` });
    expect(shop.urls()).toHaveLength(count);
    expect(turn.text).toBe("So far so good.\n\nNot done yet: Track parcel. Tell me if I should go on.");
  });

  test.each([0, 11, 2.5, "3"])("cannot be %j", async (rounds) => {
    await expect(openShop({ limits: { rounds } })).rejects.toThrow("limits.rounds: give a whole number from 1 to 10.");
  });
});
