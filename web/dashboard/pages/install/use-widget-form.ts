import type { AgentView, WidgetSettings } from "../../../../src/api/agents.js";
import { api, path } from "../../api/client.js";
import type { FormState } from "../../form/use-form.js";
import { useSharedForm } from "../../form/use-shared-form.js";

/** One of several forms that each edit some of the widget's settings. */
export function useWidgetForm(agent: AgentView, done: string): FormState<{ widget: WidgetSettings }> {
  const address = path`/agents/${agent.id}`;
  const valuesOf = ({ widget } = agent): { widget: WidgetSettings } => ({ widget });
  return useSharedForm({
    view: agent,
    address,
    valuesOf,
    submit: (body, { query }) => api<AgentView>("PATCH", address, { body, query }),
    stored: valuesOf,
    done,
  });
}
