import type { ModelTest, ModelTestResult } from "../../api/agents.js";
import { createModel, ModelError } from "../../models/index.js";
import type { Prompt } from "../../models/model.js";
import type { Caller } from "../caller.js";
import { MINUTE_MS, spend } from "../limits.js";
import { invalid } from "../problem.js";
import type { Services } from "../services.js";
import { checkModel, storedModel } from "./model.js";
import { defaultAgentId, pickAgent, readAgentRows } from "./stored-agent.js";

const PING: Omit<Prompt, "maxOutputTokens"> = {
  system: "This is a connection test.",
  messages: [{ role: "user", content: "Call the tool named ping." }],
  tools: [
    {
      name: "ping",
      description: "Confirms the connection.",
      parameters: { type: "object", properties: {}, required: [] },
    },
  ],
};

/** One real request, which also shows whether the model can call tools. */
export async function testModel(services: Services, caller: Caller, test: ModelTest): Promise<ModelTestResult> {
  const { store, runtime, settings } = services;
  const { tests_per_minute: limit, turn_seconds, turn_output_tokens } = settings.limits;
  const agents = await readAgentRows(store, store.db, caller.workspaceId);
  const stored = storedModel(pickAgent(agents, test.agent ?? defaultAgentId(caller.workspaceId)), store.vault);
  const config = test.model ? checkModel(services, test.model, stored) : stored;
  if (!config) throw invalid([{ path: "model", message: "This agent has no model of its own. Give one to test." }]);
  await spend(store, { key: `model-test:${caller.memberId ?? caller.id}`, limit, windowMs: MINUTE_MS }, "tests");

  const model = createModel(
    { ...config, timeoutMs: Math.min(turn_seconds, 3600) * 1000 },
    runtime.transport,
    store.now,
  );
  const startedAt = performance.now();
  const result = { ok: true, calls_tools: false };
  let failure: Partial<ModelTestResult> = {};
  try {
    const prompt = { ...PING, maxOutputTokens: turn_output_tokens };
    for await (const event of model.stream(prompt, services.lifetime.stopping))
      result.calls_tools ||= event.type === "call" && event.tool === "ping";
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    failure = { ok: false, code: error.code, detail: error.message };
  }
  return { ...result, ...failure, duration_ms: Math.round(performance.now() - startedAt) };
}
