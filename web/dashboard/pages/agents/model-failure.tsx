import type { ReactNode } from "react";
import type { AgentView } from "../../../../src/api/agents.js";
import { path } from "../../api/client.js";
import { useAll } from "../../api/queries.js";
import { LinkButton } from "../../kit/button.js";
import { Time } from "../../kit/format.js";
import { Notice } from "../../kit/status.js";

export function ModelFailure({ agent, linked }: { agent: AgentView; linked?: boolean }): ReactNode {
  const { id, name, model_failure: failure } = agent;
  if (!failure) return null;
  const link = linked && (
    <LinkButton href={path`/agents/${id}`} small>
      Check the model
    </LinkButton>
  );
  const title = agent.default || !linked ? "The model is failing" : `The model of ${name} is failing`;
  return (
    <Notice tone="danger" title={title} action={link}>
      The built-in engine answers instead. Last error, <Time at={failure.at} />: {failure.detail}
    </Notice>
  );
}

/** A notice for each agent whose model is failing. */
export function ModelFailures(): ReactNode {
  return useAll<AgentView>("/agents").data?.map((agent) => <ModelFailure key={agent.id} agent={agent} linked />);
}
