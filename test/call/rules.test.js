import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ada, bob, fakeClock, gate, serve } from "./toolbox.js";

const id = { name: "id" };
const owner = { path: "email", equals: "{{visitor.email}}" };
const order = { tool: "get_order", arguments: { id: "args.id" } };
const parcels = { tool: "get_parcel", each: "order.parcels", arguments: { id: "item" } };
const amount = { name: "amount", type: "number", location: "body" };
const pending = { require: "order.status == 'pending'", message: "It has left." };
const small = { require: "args.amount <= 200", otherwise: "team" };

/** `state.answer` replaces the answer to a read, if it gives one. */
async function shop(write, { read, more = [] } = {}) {
  const state = { order: { id: "7", email: ada.email, status: "pending", total: "59.90", parcels: ["a", "b"] } };
  const entries = [];
  const clock = fakeClock();
  const tools = [
    { name: "refund", method: "POST", url: "@/refunds/{id}", parameters: [id, amount], lookups: { order }, ...write },
    { name: "get_order", url: "@/orders/{id}", parameters: [id], ...read },
    { name: "get_parcel", url: "@/parcels/{id}", parameters: [id], channels: [], concurrency: 25 },
    ...more,
  ];
  const answer = async (request) =>
    request.method === "POST"
      ? { json: { done: true } }
      : ((await state.answer?.(request)) ?? {
          json: request.url.startsWith("/orders") ? state.order : { status: "delivered" },
        });
  const audit = { record: ({ tool, code }) => entries.push(code ? `${tool} ${code}` : tool) };
  const api = await serve(tools, answer, { audit, ...clock.options });
  const sent = (method) => api.requests.filter((request) => request.method === method);
  return {
    ...api,
    state,
    entries,
    clock,
    refund: (args, context, options) => api.call({ id: "7", ...args }, context, options),
    check: (args, context, options) => api.toolbox.check("refund", { id: "7", ...args }, context, options),
    reads: () => sent("GET").map(({ url }) => url),
    writes: () => sent("POST").map(({ body }) => JSON.parse(body)),
  };
}

describe("verdicts", () => {
  test("the first refusal decides, wherever the team's rules stand", async () => {
    const kinds = ["pass", "refuse", "team", "broken", "broken_team"];
    const cases = fc.sample(fc.array(fc.constantFrom(...kinds), { minLength: 1, maxLength: 4 }), 40);
    for (const list of cases) {
      const rules = list.map((kind, index) => ({
        require: kind.startsWith("broken") ? "order.gone" : `order.id ${kind === "pass" ? "==" : "!="} 7`,
        message: `Rule ${index}.`,
        otherwise: kind.endsWith("team") ? "team" : "refuse",
      }));
      const { refund, writes } = await shop({ rules });
      const first = list.findIndex((kind) => kind === "refuse" || kind === "broken");
      const others =
        first >= 0 || list.includes("broken_team")
          ? "rule_undecided"
          : list.includes("team")
            ? "needs_team"
            : undefined;
      const { code, reason } = await refund();
      expect([list, code, writes().length]).toEqual([
        list,
        list[first] === "refuse" ? "refused_by_rule" : others,
        code ? 0 : 1,
      ]);
      if (code === "refused_by_rule") expect(reason).toBe(`Rule ${first}.`);
    }
  });

  test("a refusal comes before a later lookup or a value that cannot be worked out", async () => {
    const parameters = [id, { ...amount, value: "order.refundable" }];
    const { refund, state } = await shop({ parameters, lookups: { order, parcels }, rules: [pending] });
    state.order = { status: "shipped" };
    expect(await refund()).toMatchObject({ code: "refused_by_rule", reason: "It has left." });
    state.order.status = "pending";
    expect(await refund()).toMatchObject({
      code: "rule_undecided",
      detail: expect.stringContaining("no field parcels"),
    });
    state.order.parcels = [];
    expect((await refund()).detail).toBe("The value of amount could not be worked out. There is no field refundable.");
  });

  test("a rule holds for a read, also one that is cached, and on the test channel", async () => {
    const rules = [{ require: "channel != 'test' && visitor.verified" }];
    const cached = () => ({ json: { a: 1 }, headers: { "cache-control": "max-age=600" } });
    const { call } = await serve({ rules }, cached);
    expect((await call({}, { visitor: ada })).ok).toBe(true);
    expect((await call({}, { visitor: { ...ada, verified: false } })).code).toBe("refused_by_rule");
    expect((await call({}, { visitor: ada, channel: "test" })).code).toBe("refused_by_rule");
  });

  test("only what is proven of a visitor is seen, and the HTTP API is the channel api", async () => {
    const { refund } = await shop({ rules: [{ require: "visitor.email == order.email && channel == 'api'" }] });
    const program = { channel: "mcp", byProgram: true };
    expect((await refund({}, { ...program, visitor: ada })).ok).toBe(true);
    expect((await refund({}, { ...program, visitor: bob })).code).toBe("refused_by_rule");
    expect((await refund({}, { ...program, visitor: { ...ada, verified: false } })).code).toBe("rule_undecided");
  });

  test("the owner gets each verdict with its values, and the result holds none of them", async () => {
    const rules = [
      { require: "parcels.all(p, p.status == 'lost')", message: "No." },
      { require: "args.amount <= order.total / 2", otherwise: "team" },
      { require: "order.gone" },
    ];
    const { refund } = await shop({ lookups: { order, parcels }, rules });
    const reports = [];
    const result = await refund({ amount: 40 }, {}, { onRules: (report) => reports.push(report) });
    expect(reports[0].rules).toEqual([
      { ...rules[0], verdict: "refused", values: { "parcels.status": ["delivered", "delivered"] } },
      {
        require: rules[1].require,
        verdict: "team",
        values: { "args.amount": 40, "order.total": "59.90", "order.total / 2": 29.95 },
      },
      { ...rules[2], verdict: "undecided", problem: "There is no field gone.", values: {} },
    ]);
    expect(reports[0].lookups).toMatchObject([{ name: "order", data: { id: "7" } }, { name: "parcels" }]);
    expect(JSON.stringify(result)).not.toMatch(/delivered|59\.90/);
  });
});

describe("lookups", () => {
  test("each level takes one round trip, and the same read is made once and audited", async () => {
    const lookups = { order, again: order, first: { tool: "get_parcel", arguments: { id: "'z'" } }, parcels };
    const { refund, state, reads, entries } = await shop({ lookups });
    const levels = [gate(), gate()];
    state.answer = ({ url }) => levels[/7|z/.test(url) ? 0 : 1].pass();
    const result = refund();
    await expect.poll(() => reads().sort()).toEqual(["/orders/7", "/parcels/z"]);
    levels[0].open();
    await expect.poll(() => reads().slice(2).sort()).toEqual(["/parcels/a", "/parcels/b"]);
    levels[1].open();
    expect((await result).ok).toBe(true);
    expect(entries.sort()).toEqual(["get_order", "get_parcel", "get_parcel", "get_parcel", "refund"]);
  });

  test("from shares its read with a lookup", async () => {
    const parameters = [{ ...id, from: { tool: "get_order", path: "id" } }];
    const { refund, reads } = await shop({ parameters, rules: [pending] }, { read: { owner } });
    expect([(await refund({}, { visitor: ada })).ok, reads()]).toEqual([true, ["/orders/7"]]);
  });

  test("one check makes at most 25 calls, and a list that is too long starts none", async () => {
    const { refund, state, reads, writes } = await shop({ lookups: { order, parcels } });
    state.order.parcels = Array.from({ length: 24 }, (_, index) => `p${index}`);
    expect([(await refund()).ok, reads().length]).toEqual([true, 25]);
    state.order.parcels.push("one more");
    expect((await refund()).detail).toContain("at most 25 calls");
    expect([reads().length, writes().length]).toEqual([26, 1]);
  });

  test("the lookups of lookups count too", async () => {
    const inner = {
      name: "get_box",
      url: "@/boxes/{id}",
      parameters: [id],
      lookups: { parcel: { ...order, tool: "get_parcel" } },
    };
    const { refund, state, reads } = await shop(
      { lookups: { order, boxes: { ...parcels, tool: "get_box" } } },
      { more: [inner] },
    );
    state.order.parcels = Array.from({ length: 13 }, (_, index) => `p${index}`);
    expect((await refund()).code).toBe("rule_undecided");
    expect(reads().length).toBeLessThanOrEqual(25);
  });

  test.each([
    ["an error", { status: 400, json: { message: "marker" } }, "rule_undecided", "http_error"],
    ["no record", { status: 404, json: { message: "marker" } }, "not_found", "404"],
    [
      "a response that was cut",
      { json: { status: "pending", more: "marker".repeat(400) } },
      "rule_undecided",
      "max_response_kb",
    ],
  ])("%s sends nothing, even if no rule reads it, and only the owner hears why", async (_, reply, code, why) => {
    const { refund, state, writes } = await shop({}, { read: { max_response_kb: 1 } });
    state.answer = () => reply;
    const { detail, ...result } = await refund();
    expect([result.code, writes(), detail]).toEqual([code, [], expect.stringContaining(why)]);
    expect(JSON.stringify(result)).not.toContain("marker");
  });

  test("a map with too many keys reaches no rule, from a lookup or from the caller", async () => {
    const wide = Object.fromEntries(Array.from({ length: 10_001 }, (_, key) => [`k${key}`, 1]));
    const { refund, state } = await shop({
      parameters: [id, { name: "extra", type: "object", location: "body" }],
      rules: [pending],
    });
    expect((await refund({ extra: wide })).code).toBe("invalid_arguments");
    state.order.lines = [wide];
    expect((await refund()).detail).toContain("over 10000 keys");
  });

  test("a paused tool is not read", async () => {
    const { refund, requests } = await shop({}, { read: { enabled: false } });
    expect([(await refund()).detail, requests]).toEqual([expect.stringContaining("get_order is paused"), []]);
  });

  test("one that needs an optional parameter is skipped without it, with those after it", async () => {
    const lookups = { order: { ...order, arguments: { id: "args.other" } }, parcels };
    const rules = [{ require: "!has(args.other) || order.status == 'shipped'" }];
    const { refund, reads } = await shop({ parameters: [id, { name: "other" }], lookups, rules });
    expect([(await refund()).ok, reads()]).toEqual([true, []]);
    expect((await refund({ other: "8" })).code).toBe("refused_by_rule");
  });
});

describe("ownership by a lookup", () => {
  test("the tool is hidden until the visitor is verified, and no rule speaks of somebody else's record", async () => {
    const lookups = { order, parcel: { ...order, tool: "get_parcel" } };
    const rules = [{ require: "parcel.status != 'delivered'", message: "It was delivered." }];
    const { toolbox, refund, state } = await shop({ lookups, rules }, { read: { owner } });
    expect(toolbox.list()).toEqual([]);
    expect((await refund()).code).toBe("verification_required");
    expect((await refund({}, { visitor: ada })).code).toBe("refused_by_rule");
    expect((await refund({}, { visitor: bob })).code).toBe("other_identity");
    state.answer = ({ url }) => (url.startsWith("/orders") ? { status: 503, json: {} } : undefined);
    expect((await refund({}, { visitor: bob })).code).toBe("rule_undecided");
  });

  test("a search must return the record itself", async () => {
    const { refund, state, writes } = await shop({}, { read: { owner } });
    const [own, other] = [{ id: "5", email: bob.email }, state.order];
    for (const found of [[], [other], [own, other]]) {
      state.order = found;
      expect((await refund({}, { visitor: bob })).code).toBe("other_identity");
    }
    expect([(await refund({ id: "5" }, { visitor: bob })).ok, writes().length]).toEqual([true, 1]);
  });

  test.each([
    ["a quantity", { id: "5", quantity: 7 }],
    ["a note", { id: "5", note: "7" }],
    ["a line's id", { id: "5", lines: [{ id: 7 }] }],
  ])("the id is not proven by %s in the visitor's own record", async (_, own) => {
    const { refund, state, writes } = await shop({}, { read: { owner } });
    state.order = [{ ...own, email: bob.email }];
    expect([(await refund({}, { visitor: bob })).code, writes()]).toEqual(["other_identity", []]);
  });

  test("a record holds the id under the parameter's name, its last word, or id", async () => {
    const lookups = { order: { ...order, arguments: { id: "args.order_number" } } };
    const write = { url: "@/refunds/{order_number}", parameters: [{ name: "order_number" }], lookups };
    const { call, state } = await shop(write, { read: { owner } });
    const verdicts = [];
    for (const own of [{ id: 1, orderNumber: 7 }, { id: 1, number: "7" }, { id: 7 }, { id: 7, number: "1" }]) {
      state.order = [{ ...own, email: ada.email }];
      verdicts.push((await call({ order_number: "7" }, { visitor: ada })).ok);
    }
    expect(verdicts).toEqual([true, true, true, false]);
  });

  test("the first match of a search must be the record itself", async () => {
    const { refund, state } = await shop({}, { read: { owner, response_path: "found.0" } });
    state.order = { found: [{ id: "77", email: bob.email }] };
    expect((await refund({}, { visitor: bob })).code).toBe("other_identity");
    expect((await refund({ id: "77" }, { visitor: bob })).ok).toBe(true);
  });

  test("a second record that a search does not find is not covered by the first", async () => {
    const search = { name: "find_cards", url: "@/cards", parameters: [id], owner };
    const lookups = { order, cards: { tool: "find_cards", arguments: { id: "args.card_id" } } };
    const parameters = [id, { name: "card_id", location: "body", required: true }];
    const { refund, state } = await shop({ lookups, parameters }, { read: { owner }, more: [search] });
    const cards = [
      { id: "c1", email: ada.email },
      { id: "c2", email: bob.email },
    ];
    state.answer = ({ url }) => (url.startsWith("/cards") ? { json: cards } : undefined);
    expect((await refund({ card_id: "c1" }, { visitor: ada })).ok).toBe(true);
    expect((await refund({ card_id: "c2" }, { visitor: ada })).code).toBe("other_identity");
  });

  test("an empty id does not skip the check", async () => {
    const parameters = [id, { name: "line_id" }].map((one) => ({ ...one, location: "body", required: true }));
    const { refund, writes } = await shop({ url: "@/refunds", parameters }, { read: { owner } });
    expect([(await refund({ id: "", line_id: "9" }, { visitor: bob })).code, writes()]).toEqual(["other_identity", []]);
  });

  test("a value does not carry an unchecked id past the check", async () => {
    const moveTo = (value, lookups, more) => {
      const parameters = [id, { name: "to", location: "body" }, { name: "account_id", location: "body", value }];
      return shop({ parameters, lookups: { order, ...lookups } }, { read: { owner }, more });
    };
    const found = { tool: "get_parcel", arguments: { id: "args.to" } };
    await expect(moveTo("'A-' + args.to")).rejects.toThrow("somebody else's to");
    await expect(moveTo("found.account", { found })).rejects.toThrow("somebody else's to");
    await moveTo("order.account");
    await moveTo("order.accounts.filter(a, a.name == args.to)[0].id");
  });

  test("an empty list is an answer when something else shows whose record it is", async () => {
    const earlier = { name: "list_refunds", url: "@/earlier/{id}", parameters: [id], owner };
    const lookups = { order, refunds: { ...order, tool: "list_refunds" } };
    const { refund, state } = await shop(
      { lookups, rules: [{ require: "size(refunds) == 0" }] },
      { read: { owner }, more: [earlier] },
    );
    state.answer = ({ url }) => (url.startsWith("/earlier") ? { json: [] } : undefined);
    expect((await refund({}, { visitor: ada })).ok).toBe(true);
  });

  test("every id of a list is checked, and an empty list is refused", async () => {
    const ids = { name: "ids", type: "array", location: "body", required: true };
    const lookups = { orders: { tool: "get_order", each: "args.ids", arguments: { id: "item" } } };
    const { call, state } = await shop({ url: "@/refunds", parameters: [ids], lookups }, { read: { owner } });
    state.answer = ({ url }) => ({ json: { email: url.endsWith("9") ? bob.email : ada.email } });
    const codes = [];
    for (const ids of [["7", "8"], ["7", "9"], []]) codes.push((await call({ ids }, { visitor: ada })).code);
    expect(codes).toEqual([undefined, "other_identity", "other_identity"]);
  });
});

describe("values", () => {
  test("a value takes its parameter's type, sees those above it, and may be a list", async () => {
    const body = { location: "body" };
    const parameters = [
      id,
      { ...amount, value: "order.total" },
      { ...body, name: "cents", value: "args.amount * 100" },
      { ...body, name: "lines", type: "array", value: "order.parcels.map(p, {'id': p, 'count': 1})" },
      { ...body, name: "notify", type: "boolean", value: true },
      { ...body, name: "note", value: "null" },
    ];
    const { refund, writes } = await shop({ parameters });
    expect((await refund({ cents: "1" })).code).toBe("invalid_arguments");
    await refund();
    expect(writes()).toEqual([
      {
        amount: 59.9,
        cents: "5990",
        lines: [
          { id: "a", count: 1 },
          { id: "b", count: 1 },
        ],
        notify: true,
      },
    ]);
  });

  test.each([null, ""])(
    "an amount that the API gives as %j is not left out, which could mean all of it",
    async (total) => {
      const parameters = [id, { name: "amount", location: "body", value: "order.total" }];
      const { refund, state, writes } = await shop({ parameters });
      state.order.total = total;
      expect([(await refund()).detail, writes()]).toEqual([expect.stringContaining("The amount is empty"), []]);
      const meant = await shop({ parameters: [id, { ...amount, value: "order.total > 100 ? 100 : null" }] });
      expect([(await meant.refund()).ok, meant.writes()]).toEqual([true, [{}]]);
    },
  );

  test.each([[{ maximum: 50 }], [{ type: "integer" }], [{ required: true, value: "null" }]])(
    "one that does not fit %j is not sent",
    async (limits) => {
      const { refund, writes } = await shop({ parameters: [id, { ...amount, value: "order.total", ...limits }] });
      expect([(await refund()).code, writes()]).toEqual(["rule_undecided", []]);
    },
  );
});

describe("terms", () => {
  const confirm_details = [
    { label: "Refund", value: "args.amount", format: "money", currency: "EUR" },
    { label: "Parcels", value: "order.parcels" },
    { label: "Note", value: "has(order.note) ? order.note : null" },
    { label: "Hours", value: "hours_since('2030-01-15T23:00')" },
  ];
  const translations = { de: { Refund: "Erstattung", "It has left.": "Sie ist unterwegs." } };
  const write = {
    parameters: [id, { ...amount, value: "order.total" }],
    confirm_details,
    translations,
    rules: [small, pending],
  };

  test("check gives the details and the message in the visitor's language", async () => {
    const { check, state, writes } = await shop(write);
    const { terms } = await check({}, { language: "de-AT" });
    expect(terms).toMatchObject({ values: { amount: 59.9 }, teamRules: [] });
    expect(terms.details).toEqual([
      { label: "Erstattung", value: expect.stringMatching(/^€\s59,90$/) },
      { label: "Parcels", value: "a, b" },
      { label: "Hours", value: "0.5" },
    ]);
    state.order.status = "shipped";
    expect([(await check({}, { language: "de" })).reason, writes()]).toEqual(["Sie ist unterwegs.", []]);
  });

  test("a change of language or of the time keeps an approval, and one of a value or a detail ends it", async () => {
    const { check, refund, state, clock, writes } = await shop(write);
    const approved = { digest: (await check()).terms.digest };
    clock.advance(60_000);
    expect((await refund({}, { language: "de" }, { approved })).ok).toBe(true);
    for (const change of [{ total: "59.91" }, { total: "59.90", parcels: ["a"] }]) {
      Object.assign(state.order, change);
      const { code, terms } = await refund({}, {}, { approved });
      expect([code, terms.digest]).toEqual(["terms_changed", (await check()).terms.digest]);
    }
    expect(writes()).toHaveLength(1);
  });

  test("a fee that starts at a set time ends an approval that was given before it", async () => {
    const fee = { label: "Fee", value: "hours_since('2030-01-16T23:40') <= -24 ? 0 : order.total" };
    const { check, refund, clock } = await shop({ confirm_details: [fee] });
    const approved = { digest: (await check()).terms.digest };
    clock.advance(5 * 60_000);
    expect((await refund({}, {}, { approved })).ok).toBe(true);
    clock.advance(10 * 60_000);
    expect((await refund({}, {}, { approved })).terms.details).toEqual([{ label: "Fee", value: "59.90" }]);
  });

  test("a list that nobody could check is not put to the visitor", async () => {
    const { check, state } = await shop({ confirm_details: [{ label: "Parcels", value: "order.parcels" }] });
    state.order.parcels = Array(501).fill("a");
    expect((await check()).detail).toContain("over 500 elements");
  });

  test("a read that is the team's to allow does not put the write before them", async () => {
    const parameters = [{ ...id, from: { tool: "get_order", path: "id" } }];
    const read = { owner, rules: [{ require: "false", otherwise: "team" }] };
    const { refund } = await shop({ parameters, lookups: {} }, { read });
    expect((await refund({}, { visitor: ada })).code).toBe("rule_undecided");
  });

  test("the team waives the rules that it saw, and no other", async () => {
    const rules = [...write.rules, { require: "!has(order.disputed)", otherwise: "team" }];
    const { check, refund, state, writes } = await shop({ ...write, rules });
    state.order.total = 250;
    const { terms } = await check();
    expect(terms.teamRules).toEqual([{ index: 0, require: small.require }]);
    expect(await refund({}, {}, { approved: { digest: terms.digest } })).toMatchObject({ code: "needs_team", terms });
    const approved = { digest: terms.digest, teamRules: [0, 1] };
    const codeWith = async (change) => {
      const before = state.order;
      state.order = { ...before, ...change };
      const { code } = await refund({}, {}, { approved });
      state.order = before;
      return code;
    };
    expect(await codeWith({ disputed: true })).toBe("needs_team");
    expect(await codeWith({ status: "shipped" })).toBe("refused_by_rule");
    expect(await codeWith({ total: 900 })).toBe("terms_changed");
    expect([await codeWith({}), writes()]).toEqual([undefined, [{ amount: 250 }]]);
  });

  test("an empty detail is left out, and an approval with no terms covers no detail", async () => {
    const details = [{ label: "Parcel", value: "order.parcels.filter(p, p == args.id)" }];
    const { check, refund, state } = await shop({ confirm_details: details });
    const approved = { digest: "" };
    expect([await check(), (await refund({}, {}, { approved })).ok]).toEqual([{ ok: true }, true]);
    state.order.parcels = ["7"];
    expect(await refund({}, {}, { approved })).toMatchObject({ code: "terms_changed" });
  });

  test("a detail that cannot be shown is not put to the visitor", async () => {
    const { check } = await shop({ confirm_details: [{ label: "Fee", value: "order.fee" }] });
    expect((await check()).detail).toBe('The detail "Fee" could not be worked out. There is no field fee.');
  });
});
