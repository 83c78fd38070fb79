import type { ModelFailure } from "../../api/agents.js";
import { ModelError } from "../../models/index.js";
import type { Model, ModelEvent } from "../../models/model.js";
import type { Services } from "../services.js";
import type { AgentRow } from "./stored-agent.js";

const FAILURES_BEFORE_NOTICE = 2;
/** A failing model fails for every visitor, so its notice is renewed no more often than this. */
const RENEW_MS = 10_000;

type Agent = Pick<AgentRow, "id" | "name" | "workspace_id" | "sealed">;

/** Stores that an agent's model is failing, or that it works. Nothing changes if the agent has been saved since. */
export async function storeModelFailure({ store, log }: Services, agent: Agent, failure?: ModelFailure): Promise<void> {
  await store.db
    .updateTable("agents")
    .set({ model_failure: failure ? JSON.stringify(failure) : null })
    .where("id", "=", agent.id)
    .where("sealed", "=", agent.sealed)
    .where((column) => column.and(failure ? [] : [column("model_failure", "is not", null)]))
    .execute()
    .catch((err: unknown) => log.error({ err }, "a model's state was not stored"));
}

/**
 * An agent's model, with its failures written to the log and shown to the team. Visitors still get the built-in engine's
 * answers, so nobody would notice otherwise. The state is stored, since the dashboard may be on another server.
 */
export function watchedModel(services: Services, agent: Agent, model: Model): Model {
  const { store, log } = services;
  const about = { workspace: agent.workspace_id, agent: agent.name };
  let failures = 0;
  let shownAt = Number.NEGATIVE_INFINITY;
  /** An earlier process may have left a notice. */
  let mayBeShown = true;

  async function failed({ code, message: detail }: ModelError): Promise<void> {
    if (code !== "skipped") log.warn({ ...about, code, detail }, "a request to the model failed");
    if (++failures < FAILURES_BEFORE_NOTICE || store.now() - shownAt < RENEW_MS) return;
    shownAt = store.now();
    mayBeShown = true;
    await storeModelFailure(services, agent, { code, detail, at: new Date(shownAt).toISOString() });
  }

  async function worked(): Promise<void> {
    if (failures >= FAILURES_BEFORE_NOTICE) log.info(about, "the model answers again");
    failures = 0;
    shownAt = Number.NEGATIVE_INFINITY;
    if (!mayBeShown) return;
    mayBeShown = false;
    await storeModelFailure(services, agent);
  }

  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      let answered = false;
      try {
        for await (const event of model.stream(prompt, signal)) {
          answered ||= event.type !== "usage";
          yield event;
        }
      } catch (error) {
        if (error instanceof ModelError) await failed(error);
        throw error;
      }
      await (answered ? worked() : failed(new ModelError("refused", "The model's reply was empty.")));
    },
  };
}
