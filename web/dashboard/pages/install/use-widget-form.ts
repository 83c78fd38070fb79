import type { AgentView, WidgetSettings } from "../../../../src/protocol/api/agents.js";
import { api, path } from "../../api/client.js";
import { changes } from "../../form/changes.js";
import { type FormState, useForm } from "../../form/use-form.js";

/** A form that saves only those of the widget's settings that were edited in it. */
export function useWidgetForm({ id, widget }: AgentView, done: string): FormState<{ widget: WidgetSettings }> {
  const form: FormState<{ widget: WidgetSettings }> = useForm({
    initial: { widget },
    submit: (values) =>
      api<AgentView>("PATCH", path`/agents/${id}`, { body: { widget: changes(form.base.widget, values.widget) } }),
    stored: (saved) => ({ widget: saved.widget }),
    done,
  });
  return form;
}
