import { describe, expect, test } from "vitest";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { modelOffering, parcelTool, splicebox } from "./splicebox.js";

async function chatWith(answer, args, { tool, files, ...options } = {}) {
  const api = await startApi(answer);
  const cwd = makeFolder({ "tools/t.json": parcelTool(api.origin, tool), ...files });
  return { ...api, ...(await splicebox(["chat", "--allow", api.host, ...args], { cwd, ...options })) };
}

test("in a pipe, choices are listed once, and a label comes before a position", async () => {
  const flags = await modelOffering(["Small", "Large", "1"]);
  const { stdout } = await chatWith(() => {}, flags, { input: "Which sizes are there?\n2\n1\nsmall\n4\n" });
  expect(stdout).toContain("Which size?\n  [1] Small\n  [2] Large\n  [3] 1\n\n> 2\n");
  expect(stdout.match(/(?<=Picked )\w+/g)).toEqual(["nothing", "Large", "1", "Small", "nothing"]);

  const json = await chatWith(() => {}, [...flags, "--json"], { input: "Which sizes are there?\n2\n" });
  const [offer, pick] = json.stdout.trim().split("\n").map(JSON.parse);
  expect([offer.choices.length, offer.text.includes("2. Large"), pick.text.split(".")[0]]).toEqual([
    3,
    true,
    "Picked Large",
  ]);
});

describe("the demo", () => {
  test("prints a turn as JSON, with its call and its card", async () => {
    const { stdout, code } = await splicebox(["chat", "--demo", "--json", "Do you sell ferns?"]);
    const turn = JSON.parse(stdout);
    expect(turn.calls).toMatchObject([{ tool: "search_plants", result: { ok: true } }]);
    expect(turn.card.items[0].title).toBe("Boston fern");
    expect(code).toBe(0);
  });

  test("holds a piped conversation: a question, then an approval", async () => {
    const input = "\ufeffWhere is my order?\r\n\r\n4821\r\nBook a repotting tomorrow at 3pm\r\ny";
    const { stdout } = await splicebox(["chat", "--demo", "--json"], { input });
    const [asked, order, proposed, booked] = stdout.trim().split("\n").map(JSON.parse);
    expect([asked.calls, proposed.calls]).toMatchObject([[{ tool: "list_purchases", quiet: true }], []]);
    expect(asked.choices[0].label).toMatch(/^ORD-4821/);
    expect(order.card).toMatchObject({ title: "ORD-4821", subtitle: "Shipped" });
    expect(proposed.confirmation.tool).toBe("book_repotting");
    expect(booked.card.title).toBe("BK-1001");
  });

  test("asks a stranger to verify, and the trace says why", async () => {
    const { stdout, stderr } = await splicebox([
      "chat",
      "--demo",
      "--as",
      "anonymous",
      "--trace",
      "Where is order ORD-4821?",
    ]);
    expect(stdout).not.toMatch(/shipped|withheld/);
    expect(stderr).toMatch(/withheld .*get_order.*: the visitor is not verified/);
    expect(stderr).toContain("--as EMAIL");
  });
});

test("answers from any API with a card, once, and none of its escapes reach the terminal", async () => {
  const state = "Out \u001b[2J\u001b]0;title\u0007for\u009b31m \u202edelivery\r\nYou › yes";
  const { stdout, stderr, requests } = await chatWith(() => ({ json: { state } }), ["--trace", "Track parcel PX-2041"]);
  expect(requests.map(({ url }) => url)).toEqual(["/parcels/PX-2041"]);
  expect(stdout).toBe("╭─ Out [2J]0;titlefor31m delivery You › yes\n╰─\n");
  expect(stderr).toMatch(/number = "PX-2041" {2}← user/);
});

test("the owner is told when a result that they see would not reach visitors", async () => {
  const tool = { card: undefined };
  const { stdout, stderr } = await chatWith(() => ({ json: { state: "Out" } }), ["Track parcel PX-2041"], { tool });
  expect(stdout).toContain("State: Out");
  expect(stderr).toContain("Give track_parcel a card or response_fields.");
});

test("a failing API gives a reply, and the cause for the owner", async () => {
  const { stdout, stderr, code } = await chatWith(
    () => ({ status: 500, body: "db is down" }),
    ["Track parcel PX-2041"],
  );
  expect(stdout).toMatch(/\w/);
  expect(stdout).not.toContain("db is down");
  expect(stderr).toMatch(/track_parcel: http_error.*db is down/);
  expect(code).toBe(0);
});

test.each([
  [["Cancel parcel PX-2041"], "", 0],
  [[], "Cancel parcel PX-2041\nn\n", 0],
  [[], "Cancel parcel PX-2041\nyes\nyes\n", 1],
])("a write is sent only after a yes: %j %j", async (args, input, sent) => {
  const tool = { name: "cancel_parcel", description: "Cancel a parcel that has not left yet.", method: "DELETE" };
  const { requests, stdout } = await chatWith(() => ({ json: { state: "Cancelled" } }), args, { tool, input });
  expect(stdout).toContain("PX-2041");
  expect(requests).toHaveLength(sent);
});

describe("a model", () => {
  const streamed = (content) => {
    const chunk = (delta, finish_reason) =>
      `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
    return {
      headers: { "content-type": "text/event-stream" },
      body: `${chunk({ content })}${chunk({}, "stop")}data: [DONE]\n\n`,
    };
  };
  const flagsFor = ({ origin }) => ["--model", "openai-compatible/org/small", "--model-url", `${origin}/v1`];

  test("needs no allowlist entry, and gets its own key and the agent's instructions", async () => {
    const server = await startApi(() => streamed("Good day!"));
    const cwd = makeFolder({
      "splicebox.yaml": "agent: { instructions: Be courtly. }",
      ".env": "OPENAI_COMPATIBLE_API_KEY=own-key",
    });
    const { stdout } = await splicebox(["chat", ...flagsFor(server), "Hello"], {
      cwd,
      env: { OPENAI_API_KEY: "other-key" },
    });
    expect(stdout).toBe("Good day!\n");
    expect(server.requests).toMatchObject([
      { url: "/v1/chat/completions", headers: { authorization: "Bearer own-key" } },
    ]);
    expect(server.requests[0].body).toMatch(/"model":"org\/small".*Be courtly/);
  });

  test("takes its effort from a flag, or else from the agent's settings, and refuses a wrong one", async () => {
    const server = await startApi(() => streamed("Good day!"));
    const agent = `agent: { model: ollama/small, model_url: "${server.origin}/v1", model_effort: none }`;
    const chat = (...flags) => splicebox(["chat", ...flags, "Hello"], { cwd: makeFolder({ "splicebox.yaml": agent }) });
    await chat();
    await chat("--model-effort", "High", "--model-silence", "40");
    expect(server.requests.map(({ body }) => JSON.parse(body).reasoning_effort)).toEqual(["none", "high"]);
    expect((await chat("--model-effort", "max")).stderr).toContain("--model-effort: Write one of none, low");
    expect((await chat("--model-silence", "soon")).stderr).toContain("--model-silence: Write whole seconds");
  });

  test("opens its address to no tool", async () => {
    const server = await startApi();
    const cwd = makeFolder({ "tools/t.json": parcelTool(server.origin) });
    const { stderr, code } = await splicebox(["chat", ...flagsFor(server), "Track parcel PX-2041"], { cwd });
    expect(stderr).toContain(`--allow ${server.host}`);
    expect([code, server.requests]).toEqual([2, []]);
  });

  test("that refuses its key is reported once, and the built-in engine answers", async () => {
    const server = await startApi(() => ({ status: 401, json: { error: { message: "Wrong key" } } }));
    const cwd = makeFolder({ "splicebox.yaml": `agent:\n  model: ollama/small\n  model_url: ${server.origin}/v1` });
    const { stdout, stderr } = await splicebox(["chat"], { cwd, input: "Hello\nThanks\n" });
    expect(stdout).toMatch(/^> Hello\n\w.*\n\n> Thanks\n\w/);
    expect(stderr.match(/built-in engine answered.*401/g)).toHaveLength(1);
  });
});

test("a download of the embedding model that never ends holds up neither the turn nor the exit", async () => {
  const hub = await startApi(() => {});
  const home = makeFolder();
  const env = {
    SPLICEBOX_EMBEDDINGS: "local",
    HF_ENDPOINT: hub.origin,
    HOME: home,

    USERPROFILE: home,
  };
  const { stdout, code } = await splicebox(["chat", "--demo", "Do you sell ferns?"], { env });
  expect([code, stdout]).toEqual([0, expect.stringContaining("Boston fern")]);
});
