import { isDeepStrictEqual } from "node:util";
import type { ModelTest, ModelTestResult } from "../../api/agents.js";
import { createModel } from "../../models/index.js";
import { tryModel } from "../../models/trial.js";
import type { Caller } from "../caller.js";
import { MINUTE_MS, spend } from "../limits.js";
import { invalid } from "../problem.js";
import type { Services } from "../services.js";
import { checkModel, storedModel } from "./model.js";
import { storeModelFailure } from "./model-health.js";
import { defaultAgentId, pickAgent, readAgentRows } from "./stored-agent.js";

/** Holds a short real conversation with a model, within the limits that a visitor's turn would have. */
export async function testModel(services: Services, caller: Caller, test: ModelTest): Promise<ModelTestResult> {
  const { store, runtime, settings, lifetime } = services;
  const { tests_per_minute: limit, turn_output_tokens } = settings.limits;
  const agents = await readAgentRows(store, store.db, caller.workspaceId);
  const agent = pickAgent(agents, test.agent ?? defaultAgentId(caller.workspaceId));
  const stored = storedModel(agent, store.vault);
  const config = test.model ? checkModel(services, test.model, stored) : stored;
  if (!config) throw invalid([{ path: "model", message: "This agent has no model of its own. Give one to test." }]);
  await spend(store, { key: `model-test:${caller.memberId ?? caller.id}`, limit, windowMs: MINUTE_MS }, "tests");

  const model = createModel(config, runtime.transport, store.now);
  const startedAt = performance.now();
  const { steps, callsTools, error } = await tryModel(model, turn_output_tokens, lifetime.stopping);
  const duration_ms = Math.round(performance.now() - startedAt);
  if (!error && isDeepStrictEqual(config, stored)) await storeModelFailure(services, agent);
  return { ok: !error, calls_tools: callsTools, steps, code: error?.code, detail: error?.message, duration_ms };
}
