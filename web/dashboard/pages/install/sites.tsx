import type { ReactNode } from "react";
import type { AgentView } from "../../../../src/api/agents.js";
import { Form, FormActions } from "../../form/form.js";
import { ListField } from "../../form/parsed-fields.js";
import { counted } from "../../kit/format.js";
import { Panel } from "../../kit/page.js";
import { Badge } from "../../kit/status.js";
import { useCan } from "../../session/me.js";
import { useWidgetForm } from "./use-widget-form.js";

export function Sites({ agent }: { agent: AgentView }): ReactNode {
  const canEdit = useCan("agent:update");
  const form = useWidgetForm(agent, "Sites saved");
  const { length } = agent.widget.allowed_origins;
  const badge =
    length > 0 ? <Badge tone="success">{counted(length, "site")}</Badge> : <Badge tone="warning">No site yet</Badge>;
  return (
    <Panel title="1. Allow your site" description="The widget shows only on the sites that you list." actions={badge}>
      <Form form={form} readOnly={!canEdit}>
        <ListField
          name="widget.allowed_origins"
          label="Allowed sites"
          placeholder="https://www.example.com"
          hint="One per line, with no path. example.com and www.example.com are two sites."
          rows={2}
          code
        />
        {canEdit && <FormActions submit="Save sites" />}
      </Form>
    </Panel>
  );
}
