import { describe, expect, test } from "vitest";
import { ada, openShop, recall, recalling, track, yes } from "./shop.js";

const text = "Recall parcel PCL-7001";
const keysOf = (shop) => shop.writes().map(({ headers }) => headers["idempotency-key"]);
const later = (minutes) => new Date(Date.now() + minutes * 60_000);

describe("the request", () => {
  test("is written by code from the exact arguments, and sends nothing", async () => {
    const shop = await openShop({ script: [recalling("PCL-7001")] });
    const turn = await shop.reply({ text });
    expect(turn.text).toBe("Please confirm: Recall parcel\n- Parcel id: PCL-7001\n\nShall I go ahead?");
    expect(shop.events.at(-1)).toEqual({ type: "confirmation", confirmation: turn.confirmation });
    expect(shop.requests).toEqual([]);
  });

  test("uses the owner's words, and still shows the arguments that they leave out, each on one line", async () => {
    const tool = {
      ...recall,
      confirm_text: "Send {{args.parcel_id}} back?",
      parameters: [...recall.parameters, { name: "note" }],
    };
    const note = "fragile\n- Fee: none [see](here)";
    const shop = await openShop({
      tools: [tool],
      script: [{ tool: tool.name, arguments: { parcel_id: "PCL-7001", note } }],
    });
    expect((await shop.reply({ text })).text).toBe("Send PCL-7001 back?\n- Note: fragile - Fee: none [see]\\(here)");
  });

  test("is made afresh when the visitor amends it, and not after small talk", async () => {
    const shop = await openShop();
    const { history } = await shop.reply({ text });
    expect((await shop.reply({ text: "Yes, but make it PCL-7002", history })).confirmation.arguments).toEqual({
      parcel_id: "PCL-7002",
    });
    expect((await shop.reply({ text: "hello", history })).confirmation).toBeUndefined();
    expect(shop.requests).toEqual([]);
  });

  test("is also made for a read that asks for it", async () => {
    const shop = await openShop({ tools: [{ ...track, confirm: true }] });
    const asked = await shop.reply({ text: "Track parcel PCL-7001" });
    expect(shop.requests).toEqual([]);
    expect((await shop.reply({ text: "yes", history: asked.history })).text).toBe("PCL-7001: In transit");
  });
});

describe("an approval", () => {
  test("sends one request however many clicks arrive at once, on whichever assistant", async () => {
    const shop = await openShop();
    const asked = await shop.reply({ text });
    const assistants = [shop.assistant, shop.rebuild([recall]), shop.assistant, shop.rebuild([recall])];
    const turns = await Promise.all(
      assistants.map((one) => one.reply({ confirm: yes(asked), history: asked.history })),
    );
    expect(keysOf(shop)).toEqual([asked.confirmation.id]);
    expect(turns.filter((turn) => turn.text === "Done: Recall parcel.")).toHaveLength(1);
  });

  test.each([
    ["arguments", (approval) => ({ ...approval, arguments: { parcel_id: "PCL-9999" } })],
    ["expiry", (approval) => ({ ...approval, expiresAt: later(600).toISOString() })],
    ["key", (approval) => ({ ...approval, repeats: "another-key" })],
    ["tool", (approval) => ({ ...approval, tool: "track_parcel" })],
  ])("is void when the history's %s were changed, even with a store that trusts every id", async (_, alter) => {
    const shop = await openShop({ approvals: { claim: () => true } });
    const asked = await shop.reply({ text });
    const history = asked.history.map((entry) =>
      entry.approval ? { ...entry, approval: alter(entry.approval) } : entry,
    );
    expect((await shop.reply({ confirm: yes(asked), history })).text).toMatch(/no longer open/);
    expect(shop.requests).toEqual([]);
  });

  test("survives a store that reorders keys", async () => {
    const tool = {
      ...recall,
      parameters: [...recall.parameters, { name: "express", type: "boolean", default: false }],
    };
    const shop = await openShop({ tools: [tool] });
    const asked = await shop.reply({ text });
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    await shop.reply({ confirm: yes(asked), history: JSON.parse(JSON.stringify(asked.history, reversed)) });
    expect(shop.writes()).toHaveLength(1);
  });

  test("is for that revision of the tool", async () => {
    const shop = await openShop();
    const asked = await shop.reply({ text });
    await shop
      .rebuild([{ ...recall, url: "API/destroy/{parcel_id}" }])
      .reply({ confirm: yes(asked), history: asked.history });
    expect(shop.requests).toEqual([]);
  });

  test.each([
    [{ ...ada, id: "visitor-2" }],
    [{ ...ada, email: "bob@example.com" }],
    [{ ...ada, verified: false }],
    [undefined],
  ])("cannot be used or spoilt by %j", async (visitor) => {
    const shop = await openShop();
    const asked = await shop.reply({ text, context: { visitor: ada } });
    await shop.reply({ text: "yes", history: asked.history, context: { visitor } });
    expect(shop.requests).toEqual([]);
    await shop.reply({ text: "yes", history: asked.history, context: { visitor: ada } });
    expect(shop.writes()).toHaveLength(1);
  });

  test.each(["no thanks", "hello", "yes, but tomorrow"])(
    "stays cancelled after %j, even with stale history",
    async (answer) => {
      const shop = await openShop();
      const asked = await shop.reply({ text });
      await shop.reply({ text: answer, history: asked.history });
      await shop.reply({ confirm: yes(asked), history: asked.history });
      expect(shop.requests).toEqual([]);
    },
  );

  test.each([
    ["website", 9, 1],
    ["website", 11, 0],
    ["email", 23 * 60, 1],
    ["email", 25 * 60, 0],
  ])("on %s after %i minutes sends %i", async (channel, minutes, count) => {
    const shop = await openShop();
    const { history } = await shop.reply({ text, context: { channel } });
    await shop.reply({ text: "Yes", history, context: { channel, now: later(minutes) } });
    expect(shop.writes()).toHaveLength(count);
  });

  test.each([
    ["Yes please\r\n\r\nOn 2 Jan 2027, shop@example.com wrote:\r\n> Shall I go ahead?\r\n-- \r\nAda", true, 1],
    ["On 2 Jan 2027, shop@example.com wrote:\n> yes", true, 0],
    ["Yes\nbut change this:\n> PCL-7001", true, 0],
    ["Yes", false, 0],
  ])("by email counts only new text in a reply to the summary: %j", async (answer, isReply, count) => {
    const shop = await openShop();
    const context = { channel: "email" };
    const { history, confirmation } = await shop.reply({ text, context });
    await shop.reply({ text: answer, history, context, inReplyTo: isReply ? confirmation.id : null });
    expect(shop.writes()).toHaveLength(count);
  });
});

describe("the outcome", () => {
  test.each([
    [409, "That failed and was not done: Recall parcel."],
    [502, "I can't tell whether this went through: Recall parcel. Please check before you try again."],
  ])("of a %i is told by code, whatever the model would say", async (status, line) => {
    const shop = await openShop({
      script: [recalling("PCL-7001"), { text: "All done!" }],
      answer: () => ({ status, json: {} }),
    });
    const asked = await shop.reply({ text });
    expect((await shop.reply({ confirm: yes(asked), history: asked.history })).text).toBe(line);
  });

  test("of a success comes before the model's words", async () => {
    const shop = await openShop({ script: [recalling("PCL-7001"), { text: "It is on its way back." }] });
    const asked = await shop.reply({ text });
    expect((await shop.reply({ text: "ok", history: asked.history })).text).toBe(
      "Done: Recall parcel.\n\nIt is on its way back.",
    );
  });

  test("when unknown, makes a repeat warn and reuse the key until it succeeds", async () => {
    const statuses = [504, 429, 200, 200];
    const shop = await openShop({ answer: ({ index }) => ({ status: statuses[index], json: {} }) });
    let history = [];
    const warned = [];
    for (const _ of statuses) {
      const asked = await shop.reply({ text, history });
      warned.push(/may already have gone through/.test(asked.text));
      ({ history } = await shop.reply({ confirm: yes(asked), history: asked.history }));
    }
    const [first, ...rest] = keysOf(shop);
    expect(warned).toEqual([false, true, true, false]);
    expect(rest.map((key) => key === first)).toEqual([true, true, false]);
  });

  test("is unknown when the API accepted the write and its job could not be followed", async () => {
    const job = { id_path: "job", poll_url: "API/jobs/{value}", status_path: "state", done: "done" };
    const shop = await openShop({ tools: [{ ...recall, confirm: false, job }], answer: () => ({ json: {} }) });
    const turn = await shop.reply({ text });
    expect(turn.text).toMatch(/can't tell whether/);
    expect((await shop.reply({ text, history: turn.history })).text).toMatch(/may already have gone through/);
    expect(shop.writes()).toHaveLength(1);
  });

  test("is returned when the listener throws, the store fails and the caller aborts", async () => {
    const stop = new AbortController();
    const fail = () => {
      throw new Error("broken");
    };
    const answer = () => {
      stop.abort();
      return { json: { ok: true } };
    };
    const shop = await openShop({ answer, approvals: { claim: () => true, settle: fail } });
    const asked = await shop.reply({ text });
    const turn = await shop.reply({ confirm: yes(asked), history: asked.history, onEvent: fail, signal: stop.signal });
    expect([turn.text, turn.calls[0].result.ok]).toEqual(["Done: Recall parcel.", true]);
    expect(turn.trace.problems).toEqual(expect.arrayContaining(["onEvent: broken", "approvals.settle: broken"]));
  });
});

describe("the store", () => {
  test.each([true, false])("sees a write before it leaves and its result after (confirm: %s)", async (confirm) => {
    const seen = [];
    const approvals = {
      claim: async (claim) => seen.push(["claim", claim.key, shop.requests.length]) > 0,
      settle: async (claim, result) => void seen.push(["settle", claim.key, result.status]),
    };
    const shop = await openShop({ tools: [{ ...recall, confirm }], approvals });
    const first = await shop.reply({ text });
    if (confirm) await shop.reply({ confirm: yes(first), history: first.history });
    const [key] = keysOf(shop);
    expect(seen).toEqual([
      ["claim", key, 0],
      ["settle", key, 200],
    ]);
  });

  test("that fails stops the write", async () => {
    const shop = await openShop({ approvals: { claim: () => Promise.reject(new Error("disk full")) } });
    const asked = await shop.reply({ text });
    await expect(shop.reply({ confirm: yes(asked), history: asked.history })).rejects.toThrow("disk full");
    expect(shop.requests).toEqual([]);
  });
});
