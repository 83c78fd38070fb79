import { describe, expect, test } from "vitest";
import { converse } from "../conversations/shop.js";
import { CONNECTION_TEST, startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { faults } from "./content.js";

describe.each(STORES)("on %s", (kind) => {
  async function agentWith(script, more) {
    const server = await startTestServer(kind);
    const scripted = await startModel(script);
    const model = { provider: "openai-compatible", name: "scripted", base_url: scripted.config.baseUrl, ...more };
    const change = (body) => server.request("PATCH", "/agents/default", body);
    await change({ model });
    let asked = 0;
    /** One new visitor's turn. Gives the failure that the team is shown after it. */
    async function visit() {
      await (await converse(server)).say(`Tell me about plant number ${asked++}`);
      return failure();
    }
    const failure = async () => (await server.request("GET", "/agents/default")).body.model_failure;
    return { server, scripted, model, change, visit, failure };
  }

  test.each([
    [{ status: 400 }, "answered 400: Scripted failure."],
    [{ text: "" }, "reply was empty"],
  ])("a model that keeps giving %j is shown and logged, until it answers", async (step, detail) => {
    const { server, visit } = await agentWith([step, step, { text: "Hello." }]);
    expect(await visit()).toBeNull();
    expect(await visit()).toEqual({ code: "refused", detail: expect.stringContaining(detail), at: expect.any(String) });
    expect(await visit()).toBeNull();
    const lines = server.logs.map((line) => JSON.parse(line)).filter(({ msg }) => /the model/.test(msg));
    expect(lines).toMatchObject([
      ...Array(2).fill({ agent: "default", detail: expect.stringContaining(detail) }),
      { msg: "the model answers again" },
    ]);
  });

  test("the notice outlasts other changes, and goes when the model is saved", async () => {
    const { model, change, visit } = await agentWith([{ status: 401 }]);
    await visit();
    await visit();
    expect((await change({ instructions: "Be brief." })).body.model_failure.code).toBe("misconfigured");
    expect((await change({ model: { ...model, api_key: "another" } })).body.model_failure).toBeNull();
  });

  test("it also goes when the same model passes the connection test, but not for another", async () => {
    const script = [{ status: 400 }, { status: 400 }, ...CONNECTION_TEST, ...CONNECTION_TEST];
    const { server, model, visit, failure } = await agentWith(script);
    await visit();
    await visit();
    await server.request("POST", "/models/test", { model: { ...model, name: "another" } });
    expect(await failure()).not.toBeNull();
    const { body } = await server.request("POST", "/models/test", { model });
    expect([body.steps.map(({ passed }) => passed), await failure()]).toEqual([[true, true, true], null]);
  });

  test("the connection test finds a server that refuses only a round of two calls", async () => {
    const { server } = await agentWith(({ messages }) =>
      messages.some(({ tool_calls }) => tool_calls?.length > 1) ? { status: 400 } : { text: "Yes." },
    );
    expect((await server.request("POST", "/models/test", {})).body).toMatchObject({
      ok: false,
      code: "refused",
      steps: [
        { name: "call_by_code", passed: true },
        { name: "two_reads", passed: false },
      ],
    });
  });

  test("an agent's effort and silence are kept, used and checked", async () => {
    const settings = { effort: "none", silence_seconds: 1 };
    const { server, scripted, model, change, visit } = await agentWith([{ ending: "hang" }], settings);
    expect((await change({ instructions: "Be brief." })).body.model).toMatchObject(settings);
    await visit();
    expect(scripted.prompts[0]).toMatchObject({ reasoning_effort: "none", max_tokens: 1024 });
    expect(server.logs.join()).toContain("sent nothing for 1000 ms");
    expect(faults(await change({ model: { ...model, effort: "max" } }))).toEqual([422, "model.effort"]);
    expect(faults(await change({ model: { provider: "azure", name: "a", api_key: "k" } }))).toEqual([
      422,
      "model.base_url",
    ]);
  });
});
