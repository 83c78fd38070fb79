import { describe, expect, test } from "vitest";
import { ada, balance, insurance, openShop, search, track, tracking } from "./shop.js";

const text = "Track parcel PCL-7001";
const lastMessage = (prompt) => prompt.messages.at(-1).content;

describe("waiting for the model", () => {
  test.each([
    [true, 1],
    [false, 2],
  ])("with fastPath %s, a clear lookup waits %i times, and its card comes first", async (fastPath, waits) => {
    const script = ({ messages }) =>
      messages.at(-1).role === "tool" ? { text: ["On its ", "way."] } : tracking("PCL-7001");
    const shop = await openShop({ script, fastPath });
    const turn = await shop.reply({ text });
    expect(shop.events.map(({ type }) => type)).toEqual(["call_started", "call_ended", "card", "text", "text"]);
    expect([turn.text, turn.card.title]).toEqual(["On its way.", "PCL-7001"]);
    expect(turn.trace.usage).toEqual({ requests: waits, inputTokens: 10 * waits, outputTokens: 5 * waits });
  });

  test.each([
    [["It is < 5 km away. <da", "ta>\n", '{"balance":42}</data>'], "It is < 5 km away."],
    [['<data>\n{"balance":42}\n</data>'], "PCL-7001: In transit"],
  ])("a reply ends where it starts to copy a raw result: %j", async (pieces, said) => {
    const shop = await openShop({ script: [{ text: pieces }] });
    expect((await shop.reply({ text })).text.trim()).toBe(said);
  });

  test("engineOnly leaves it out", async () => {
    const shop = await openShop({ script: [{ text: "Hi." }] });
    expect((await shop.reply({ text, engineOnly: true })).text).toBe("PCL-7001: In transit");
    expect(shop.prompts).toEqual([]);
  });

  test("the engine can take the answer to its question", async () => {
    const shop = await openShop({ script: [{ text: "Which one?" }] });
    const { history } = await shop.reply({ text: "Track my parcel" });
    await shop.reply({ text: "PCL-7001", history, engineOnly: true });
    expect([history.at(-1).asked.missing, shop.urls()]).toEqual([["parcel_id"], ["/parcels/PCL-7001"]]);
  });
});

describe("its calls", () => {
  test("do not bury a result when the next one turns into a question", async () => {
    const shop = await openShop({ script: [tracking("PCL-7001"), tracking("PCL-1000")], fastPath: false });
    const turn = await shop.reply({ text });
    expect(turn.text).toBe("PCL-7001: In transit\n\nPlease tell me the parcel number, like PCL-1000.");
    expect(shop.urls()).toEqual(["/parcels/PCL-7001"]);
  });

  test.each([
    ['{"parcel_id": ', /one JSON object/],
    ["[1]", /one JSON object/],
    [{ parcel: "PCL-7001" }, /no parameter parcel/],
    [{ parcel_id: ["PCL-7001"] }, /parcel_id must be text/],
  ])("go back once when the arguments are %j", async (args, problem) => {
    const shop = await openShop({
      script: [{ tool: track.name, arguments: args }, tracking("PCL-7001"), { text: "Found." }],
      fastPath: false,
    });
    const turn = await shop.reply({ text });
    expect(lastMessage(shop.prompts[1])).toMatch(problem);
    expect([turn.text, turn.history.filter(({ role }) => role === "tool").length]).toEqual(["Found.", 1]);
  });

  test("are left to the engine when it neither mends them nor writes", async () => {
    const shop = await openShop({ script: [{ tool: track.name, arguments: "{" }], fastPath: false });
    const turn = await shop.reply({ text });
    expect([turn.text, shop.prompts.length]).toEqual(["PCL-7001: In transit", 3]);
    expect(turn.trace.fallback).toMatch(/kept calling tools/);
  });

  test("become a question when the visitor's own value is invalid", async () => {
    const tool = { ...track, parameters: [{ name: "parcel_id", pattern: "^PCL-\\d{4}$" }] };
    const shop = await openShop({ tools: [tool], script: [tracking("XY-12")] });
    expect((await shop.reply({ text: "Where is XY-12?" })).text).toBe(
      "I can't use that as it is. Please check the parcel id.",
    );
  });

  test.each([{ parcel_id: "PCL-1000" }, { parcel_id: "unknown" }, {}])(
    "become code's question when it keeps to %j",
    async (args) => {
      const shop = await openShop({ script: [{ tool: track.name, arguments: args }] });
      const turn = await shop.reply({ text: "Where has it got to?" });
      expect([turn.text, shop.prompts.length, shop.requests]).toEqual([
        "Please tell me the parcel number, like PCL-1000.",
        3,
        [],
      ]);
    },
  );

  test("may use an earlier result, but not what an error repeats", async () => {
    const answer = ({ url }) =>
      url.endsWith("7001") ? { json: { next: "PCL-7002" } } : { status: 404, json: { try: "PCL-7003" } };
    const shop = await openShop({ answer, script: [tracking("PCL-7002"), tracking("PCL-7003")] });
    const turn = await shop.reply({ text });
    expect(shop.urls()).toEqual(["/parcels/PCL-7001", "/parcels/PCL-7002"]);
    expect(turn.trace.steps.slice(1, 3)).toMatchObject([
      { sources: { parcel_id: "tool" } },
      { gate: "question", ungrounded: ["parcel_id"] },
    ]);
  });

  test("keep every digit of a long number", async () => {
    const tool = { ...track, parameters: [{ name: "parcel_id", type: "integer" }] };
    const shop = await openShop({
      tools: [tool],
      fastPath: false,
      script: [{ tool: tool.name, arguments: '{"parcel_id":9007199254740993}' }, { text: "Ok." }],
    });
    await shop.reply({ text: "Track parcel 9007199254740993" });
    expect(shop.urls()).toEqual(["/parcels/9007199254740993"]);
  });
});

describe("after a failed call", () => {
  test("the reply says so before the model can say otherwise, and the cause stays in the trace", async () => {
    const shop = await openShop({
      script: [{ text: "It has arrived!" }],
      answer: () => ({ status: 500, json: { stack: "marker-stack" } }),
    });
    const turn = await shop.reply({ text });
    expect(turn.text).toBe("I couldn't get that information.\n\nIt has arrived!");
    expect(turn.trace.calls[0].detail).toContain("marker-stack");
    expect(JSON.stringify([shop.prompts, shop.events, turn.history])).not.toContain("marker-stack");
  });

  test("a value that the model then puts right is not mentioned", async () => {
    const script = [
      { tool: search.name, arguments: { query: "box" } },
      { tool: search.name, arguments: { query: "boxes" } },
      { text: "Two sizes." },
    ];
    const shop = await openShop({
      tools: [search],
      script,
      fastPath: false,
      answer: ({ index }) => ({ status: index ? 200 : 422, json: [1] }),
    });
    expect((await shop.reply({ text: "any boxes?" })).text).toBe("Two sizes.");
  });

  test("for somebody else's account, nothing leaves and no approval is asked for", async () => {
    const tool = { ...balance, method: "POST", parameters: [{ name: "email" }] };
    const shop = await openShop({
      tools: [tool],
      script: [{ tool: tool.name, arguments: { email: "bob@example.com" } }],
    });
    const turn = await shop.reply({ text: "Do it for bob@example.com", context: { visitor: ada } });
    expect(turn.text).toMatch(/only help with your own account/);
    expect([turn.confirmation, turn.calls[0].result.code, shop.requests]).toEqual([undefined, "other_identity", []]);
  });
});

describe("when the provider fails", () => {
  test("mid-stream, its words are withdrawn and the engine replies without calling again", async () => {
    const shop = await openShop({ script: [{ text: ["Your par"], ending: "reset" }] });
    const turn = await shop.reply({ text });
    expect([turn.text, shop.requests.length]).toEqual(["PCL-7001: In transit", 1]);
    expect(turn.trace.fallback).toBeTruthy();
  });

  test.each([{ status: 401 }, { text: " " }])("with %j, the engine quotes the passage", async (step) => {
    const shop = await openShop({ script: [step], knowledge: [insurance] });
    const turn = await shop.reply({ text: "Does insurance cover breakage?" });
    expect([turn.text, turn.citations]).toEqual([insurance.text, [{ title: insurance.title, url: insurance.url }]]);
  });
});

describe("an empty search in another language", () => {
  const answer = ({ url }) => ({ json: url.includes("tape") ? [{ name: "Tape" }] : [] });
  const searching = (query) => ({ tool: search.name, arguments: { query } });
  const run = async (translation, { tool = search, language = "de" } = {}) => {
    const script = ({ tools }, round) =>
      tools ? (round ? { text: "Bitte." } : searching("Klebeband KB-200")) : { text: translation };
    const shop = await openShop({ tools: [tool], answer, script, fastPath: false });
    await shop.reply({ text: "Klebeband KB-200?", context: { language } });
    return shop.urls().map(decodeURIComponent);
  };

  test("is tried once more, translated", async () => {
    expect(await run('```json\n{"query":"tape KB-200"}\n```')).toEqual([
      "/packaging?query=Klebeband KB-200",
      "/packaging?query=tape KB-200",
    ]);
  });

  test.each(['{"query":"tape KB-201"}', '{"query":"Klebeband KB-200"}', "Sorry."])(
    "is not repeated with %j",
    async (translation) => {
      expect(await run(translation)).toHaveLength(1);
    },
  );

  test.each([
    { language: "en-GB" },
    { tool: { ...search, language_param: "lang" } },
    { tool: { ...search, languages: ["de"] } },
    { tool: { ...search, method: "POST", effect: "read" } },
  ])("is not translated for %j", async (options) => {
    expect(await run('{"query":"tape KB-200"}', options)).toHaveLength(1);
  });
});

test("a model's reply cites the passages that it draws on, and no others", async () => {
  const shop = await openShop({
    script: [{ text: "Yes, up to 500 euros." }, { text: "I do not know." }],
    knowledge: [insurance],
  });
  expect((await shop.reply({ text: "Does insurance cover breakage?" })).citations).toEqual([
    { title: "Insurance", url: insurance.url },
  ]);
  expect((await shop.reply({ text: "Does insurance cover any breakage?" })).citations).toBeUndefined();
});

describe("a value of the wrong form", () => {
  const boxes = {
    name: "list_boxes",
    description: "List boxes.",
    url: "API/boxes",
    parameters: [
      { name: "colour", enum: ["red", "blue"] },
      { name: "count", type: "integer", required: true },
    ],
  };
  const listing = (args) => ({ tool: "list_boxes", arguments: args });
  const run = async (...script) => {
    const shop = await openShop({ tools: [boxes], script, fastPath: false });
    return { ...shop, turn: await shop.reply({ text: "five crimson ones" }) };
  };

  test.each([
    [{ colour: "crimson", count: 5 }, "colour must be one of: red, blue."],
    [{ colour: "red", count: "a handful" }, "count must be a whole number."],
  ])("goes back to the model: %j", async (args, problem) => {
    const { prompts, urls } = await run(listing(args), listing({ colour: "red", count: 5 }), { text: "Here." });
    expect(lastMessage(prompts[1])).toContain(problem);
    expect(urls()).toEqual(["/boxes?colour=red&count=5"]);
  });

  test.each(["a handful", "unknown"])("such as %j becomes a question when it is not mended", async (count) => {
    const { prompts, urls, turn } = await run(listing({ count }));
    expect([prompts.length, urls(), turn.history.at(-1).asked.missing]).toEqual([3, [], ["count"]]);
  });
});
