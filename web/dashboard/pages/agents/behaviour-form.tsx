import type { ReactNode } from "react";
import type { AgentChanges, AgentView } from "../../../../src/api/agents.js";
import { MOST_ROUNDS } from "../../../../src/protocol/rounds.js";
import { api, path } from "../../api/client.js";
import { useNames } from "../../api/use-names.js";
import { changes } from "../../form/changes.js";
import { CheckField, SelectField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { ListField, NumberField } from "../../form/parsed-fields.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { Disclosure, Panel } from "../../kit/page.js";
import { useCan } from "../../session/me.js";

function valuesOf(agent?: AgentView): AgentChanges {
  const { name, instructions, fast_path, rounds, shared_claims, embeddings, handoff } = agent ?? {};
  return { name, instructions, fast_path, rounds, shared_claims, embeddings, handoff };
}

export function BehaviourForm({ agent }: { agent: AgentView }): ReactNode {
  const canEdit = useCan("agent:update");
  const tools = useNames("/tools");
  const address = path`/agents/${agent.id}`;
  const form = useSharedForm({
    view: agent,
    address,
    valuesOf,
    submit: (values, { stored, query }) =>
      api<AgentView>("PATCH", address, { body: changes(valuesOf(stored), values), query }),
    stored: valuesOf,
    draft: `agent:${agent.id}`,
    done: "Agent saved",
  });
  return (
    <Panel title="Behaviour" description="Changes apply from the next message.">
      <Form form={form} readOnly={!canEdit}>
        <TextField name="name" label="Agent name" hint="For your team. Visitors see the widget's title." />
        <TextField
          name="instructions"
          label="Instructions"
          placeholder="You help the customers of our shop. Be brief and friendly."
          hint="Tone and rules for the model. Facts belong in Knowledge."
          rows={5}
        />
        <CheckField
          name="handoff.enabled"
          label="Visitors can ask for a person"
          hint="The conversation then waits for your team in the inbox."
        />
        {form.values.handoff?.enabled && (
          <div className="columns">
            <NumberField name="handoff.wait_seconds" label="Seconds to wait for a person" blank={null} />
            <SelectField
              name="handoff.ticket_tool"
              label="If nobody comes, offer this tool"
              options={{ "": "None", ...tools }}
              onChange={(tool) => form.set("handoff.ticket_tool", tool || null)}
            />
          </div>
        )}
        <Disclosure summary="Advanced">
          <NumberField
            name="rounds"
            label="Rounds of calls for one message"
            hint={`From 1 to ${MOST_ROUNDS}. Raise it if answers need a chain of lookups. Each round takes time and tokens.`}
            blank={null}
          />
          <ListField
            name="shared_claims"
            label="Claims that the model may see"
            placeholder="plan, country"
            hint="Names of claims in a verified visitor's token, with commas between them. Their values go to the model's provider."
          />
          <CheckField
            name="fast_path"
            label="Make clear lookups at once"
            hint="Calls a read tool without first asking the model, which is quicker and uses fewer tokens."
          />
          <CheckField
            name="embeddings"
            label="Match messages by meaning"
            hint="Uses the server's embedding model. Without it, only words are matched."
          />
        </Disclosure>
        {canEdit && <FormActions submit="Save behaviour" />}
      </Form>
    </Panel>
  );
}
