import { MessageCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentView, WidgetSettings } from "../../../../src/api/agents.js";
import { paint } from "../../../widget/colour.js";
import { RadioField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { Panel } from "../../kit/page.js";
import { useCan } from "../../session/me.js";
import { useWidgetForm } from "./use-widget-form.js";

const USUAL = { name: "Support", greeting: "Hello! How can I help?" };

export function Appearance({ agent }: { agent: AgentView }): ReactNode {
  const canEdit = useCan("agent:update");
  const form = useWidgetForm(agent, "Appearance saved");
  const { widget } = form.values;
  const color = /^#[\da-f]{6}$/i.test(widget.color) ? widget.color : agent.widget.color;
  return (
    <Panel title="Appearance" description="Left blank, the title and the greeting are in the visitor's language.">
      <Form form={form} readOnly={!canEdit}>
        <div className="columns">
          <div className="stack">
            <TextField
              name="widget.name"
              label="Title"
              placeholder={USUAL.name}
              onChange={(text) => form.set("widget.name", text || null)}
              optional
            />
            <TextField
              name="widget.greeting"
              label="Greeting"
              placeholder={USUAL.greeting}
              rows={2}
              onChange={(text) => form.set("widget.greeting", text || null)}
              optional
            />
            <div className="install-colour">
              <TextField name="widget.color" label="Colour" code />
              <input
                type="color"
                className="input"
                aria-label="Pick a colour"
                value={color}
                onChange={({ target }) => form.set("widget.color", target.value)}
              />
            </div>
            <RadioField name="widget.position" label="Corner" options={{ left: "Left", right: "Right" }} />
          </div>
          <Preview {...widget} color={color} />
        </div>
        {canEdit && <FormActions submit="Save appearance" />}
      </Form>
    </Panel>
  );
}

function Preview({ name, greeting, color, position }: WidgetSettings): ReactNode {
  return (
    <figure
      className="install-preview"
      aria-label="Preview"
      data-position={position}
      ref={(element) => void (element && paint(element, color))}
    >
      <div className="install-window">
        <strong className="truncate" dir="auto">
          {name ?? USUAL.name}
        </strong>
        <p dir="auto">{greeting ?? USUAL.greeting}</p>
        <p data-visitor>Where is my order?</p>
      </div>
      <span className="install-launcher">
        <MessageCircle />
      </span>
    </figure>
  );
}
