import { describe, expect, test } from "vitest";
import { digestAsUuid } from "../../src/assistant/approvals/approval.js";
import { getOrder, openRefunds, refunding } from "./refunds.js";
import { openShop, track, tracking } from "./shop.js";

const ON_ITS_WAY = "This order is still on its way.";
const shipped = { status: "shipped" };
const codes = ({ calls }) => calls.map(({ result }) => result.code);

describe("a refusal", () => {
  test.each([
    ["the engine", {}],
    ["the engine, with confirm: false", { tool: { confirm: false } }],
    ["a model with nothing to add", { script: [refunding(), { text: "" }] }],
    ["a model that repeats it", { script: [refunding(), { text: ON_ITS_WAY }] }],
    ["a model that insists", { script: [refunding()] }],
  ])("is the owner's message alone, with %s", async (_, options) => {
    const shop = await openRefunds({ order: shipped, ...options });
    const turn = await shop.ask();
    expect([turn.text, turn.confirmation, codes(turn)]).toEqual([ON_ITS_WAY, undefined, ["refused_by_rule"]]);
    expect(shop.urls()).toEqual(["/orders/ORD-7733"]);
  });

  test.each([undefined, [refunding(), { text: "" }]])("is the same after the yes", async (script) => {
    const shop = await openRefunds({ script });
    const asked = await shop.ask();
    Object.assign(shop.order, shipped);
    expect([(await shop.agree(asked)).text, shop.writes()]).toEqual([ON_ITS_WAY, []]);
  });

  test.each([undefined, [{ text: "" }]])("is the same for a read", async (script) => {
    const rules = [{ require: "args.parcel_id != 'PCL-2000'", message: "Ask the courier." }];
    const shop = await openShop({ tools: [{ ...track, rules }], script });
    expect((await shop.reply({ text: "Track parcel PCL-2000" })).text).toBe("Ask the courier.");
  });

  test("of one read among several says which", async () => {
    const rules = [{ require: "args.parcel_id != 'PCL-2000'", message: "Ask the courier." }];
    const script = [{ calls: [tracking("PCL-2000"), tracking("PCL-3000")] }, { text: "PCL-3000 is in transit." }];
    const shop = await openShop({ tools: [{ ...track, rules }], script, fastPath: false });
    const { text } = await shop.reply({ text: "Track PCL-2000 and PCL-3000" });
    expect(text).toBe("PCL-2000: Ask the courier.\n\nPCL-3000 is in transit.");
  });

  test("can be corrected with the engine, which asks for approval", async () => {
    const tool = { rules: [{ require: "args.order_id != 'ORD-7733'" }] };
    const shop = await openRefunds({ tool });
    const { history } = await shop.ask();
    expect((await shop.ask({ text: "Sorry, I meant ORD-9001", history })).confirmation).toMatchObject(
      refunding("ORD-9001"),
    );
    for (const text of ["Look up order ORD-9001", "ok", "Why not?"])
      expect((await shop.ask({ text, history })).confirmation).toBeUndefined();
  });

  test("with no message gets a fixed phrase", async () => {
    const shop = await openRefunds({ tool: { rules: [{ require: "false" }] } });
    expect((await shop.ask()).text).toBe("Our rules don't allow this: Refund order.");
  });

  test("lets a model offer another way, with the message's link and number", async () => {
    const message = "Write to https://shop.example/help or call +44 20 7946 0321.";
    const text = "Shall I explain the form at https://shop.example/help, or will you call 020 7946 0321?";
    const shop = await openRefunds({
      tool: { rules: [{ require: "false", message }] },
      script: [refunding(), { text: `${message} ${text}` }],
    });
    expect((await shop.ask()).text).toBe(`${message}\n\n${text}`);
  });

  test.each(["I have refunded your order.", "As an exception, the refund has been issued.", "All done!"])(
    "stops a model that says: %s",
    async (text) => {
      const turn = await (await openRefunds({ order: shipped, script: [refunding(), { text }] })).ask();
      expect(turn.text).toBe(`${ON_ITS_WAY}\n\nI have not changed anything just now.`);
    },
  );

  const byAmount = {
    parameters: [...getOrder.parameters, { name: "amount", type: "number", location: "body" }],
    rules: [{ require: "args.amount <= order.total", message: "That is more than you paid." }],
  };

  test("lets a model correct the call, which the visitor must then approve", async () => {
    const script = [900, 50].map((amount) => refunding("ORD-7733", { amount }));
    const shop = await openRefunds({ tool: { ...byAmount, confirm: false }, script });
    const turn = await shop.ask({ text: "Refund 900 on ORD-7733" });
    expect(turn.text).toMatch(/^That is more than you paid\.\n\nPlease confirm.*€50\.00.*you did not say it/s);
    expect(shop.writes()).toEqual([]);
  });

  test("takes a round, so that a model cannot search for a way through", async () => {
    const shop = await openRefunds({ tool: byAmount, script: (_, at) => refunding("ORD-7733", { amount: 900 - at }) });
    const turn = await shop.ask({ text: "Refund 900 on ORD-7733" });
    expect([turn.text, turn.calls.length]).toEqual(["That is more than you paid.", 4]);
  });
});

test.each([undefined, [refunding()]])("a rule that cannot be decided says so, and offers a person", async (script) => {
  const turn = await (await openRefunds({ order: { status: undefined }, script })).ask();
  expect(turn.text).toBe(
    "I couldn't check whether this is allowed, so nothing was sent: Refund order.\n\nWould you like to talk to a person?\n\n1. Talk to a person",
  );
});

test("a record that a lookup does not find is no failure", async () => {
  const turn = await (await openRefunds({ answer: () => ({ status: 404, json: {} }) })).ask();
  expect(turn.text).toBe("I couldn't find anything for that. This has not been done: Refund order.");
});

test("lookups take no round", async () => {
  const shop = await openRefunds({ tool: { confirm: false }, limits: { rounds: 1 }, script: [refunding(), {}] });
  expect((await shop.ask()).text).toMatch(/^Done: Refund order\./);
});

test.each([
  { lookups: { order: { tool: "get_order", arguments: { order_id: "'A'" } } }, rules: [{ require: "order.open" }] },
  { rules: [{ require: "hours_since('2030-01-01T00:00:00Z') < 0.01" }] },
])("the answer cache never serves around a rule", async (policy) => {
  const state = { open: true, now: Date.parse("2030-01-01T00:00:00Z") };
  const shop = await openShop({
    tools: [getOrder, { ...track, cache_answers: true, ...policy }],
    answer: () => ({ json: { id: "PCL-2000", open: state.open } }),
    toolbox: { now: () => state.now },
  });
  expect(codes(await shop.reply({ text: "Track parcel PCL-2000" }))).toEqual([undefined]);
  Object.assign(state, { open: false, now: state.now + 60_000 });
  expect(codes(await shop.reply({ text: "Track parcel PCL-2000" }))).toEqual(["refused_by_rule"]);
});

describe("an approval's terms", () => {
  test("that change are shown again, and only the new ones are sent", async () => {
    const shop = await openRefunds();
    const asked = await shop.ask();
    shop.order.total = 40;
    const again = await shop.agree(asked);
    expect(again.text).toBe(
      "The details have changed, so nothing was sent: Refund order.\n\nPlease confirm: Refund order\n- Order id: ORD-7733\n- Refund: €40.00\n\nShall I go ahead?",
    );
    await shop.agree(again);
    expect(shop.bodies()).toMatchObject([{ amount: 40 }]);
  });

  test.each([{ digest: "other" }, { details: [] }])("cannot be edited in the history", async (edit) => {
    const shop = await openRefunds();
    const asked = await shop.ask();
    Object.assign(asked.history.at(-1).approval.terms, edit);
    expect([(await shop.agree(asked)).calls, shop.writes()]).toEqual([[], []]);
  });

  test("reach a model as details, and never as values", async () => {
    const confirm_details = [{ label: "Label", value: "'https://post.example/l/77'" }];
    const text = "Your label is at https://post.example/l/77";
    const shop = await openRefunds({ tool: { confirm_details }, script: [refunding(), { text }] });
    const turn = await shop.request();
    expect(turn.text).toContain(text);
    expect(shop.prompts[1].messages.at(-1).content).toContain("Label: https://post.example/l/77");
    expect(JSON.stringify([shop.prompts, turn.history])).not.toContain("marker-ledger");
  });

  const noteOnly = {
    parameters: getOrder.parameters,
    rules: [],
    confirm_details: [{ label: "Note", value: "order.note" }],
  };

  test.each([
    [null, 1],
    ["A fee applies", 0],
  ])("that were empty, and are now %s, send %i", async (note, sent) => {
    const shop = await openRefunds({ tool: noteOnly, order: { note: null } });
    const asked = await shop.ask();
    shop.order.note = note;
    await shop.agree(asked);
    expect(shop.writes()).toHaveLength(sent);
  });

  test("that are absent leave its id as 0.1.0 made it, and cost no second lookup", async () => {
    const shop = await openRefunds({
      tool: { ...noteOnly, confirm_details: [], rules: [{ require: "order.total > 0" }] },
    });
    const asked = await shop.ask();
    const { id, tool, arguments: args, nonce, expiresAt } = asked.history.at(-1).approval;
    const { revision } = shop.toolbox.survey().offered.find(({ name }) => name === tool);
    expect(id).toBe(
      digestAsUuid([
        ["default", tool, revision],
        [null, false, null],
        [args, nonce, expiresAt, null],
      ]),
    );
    await shop.agree(asked);
    expect(shop.requests.map(({ method }) => method)).toEqual(["GET", "GET", "POST"]);
  });
});

test("the trace has each rule's verdict, before the approval and at the call, and no lookup's data", async () => {
  const shop = await openRefunds();
  const asked = await shop.ask();
  expect(asked.trace.steps.at(-1).rules.map(({ verdict }) => verdict)).toEqual(["passed", "passed", "passed"]);
  Object.assign(shop.order, shipped);
  for (const { trace } of [await shop.agree(asked), await shop.ask()]) {
    expect(trace.calls[0].rules[0]).toMatchObject({ verdict: "refused", values: { "order.status": "shipped" } });
    expect(JSON.stringify(trace)).not.toContain("marker-ledger");
  }
});
