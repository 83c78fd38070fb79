import type { ReactNode } from "react";
import type { AgentChanges, AgentView } from "../../../../src/api/agents.js";
import { MOST_ROUNDS } from "../../../../src/protocol/rounds.js";
import { MOST_QUESTIONS } from "../../../../src/protocol/suggested-questions.js";
import { LONGEST_LABEL } from "../../../../src/protocol/turn-event.js";
import { api, path } from "../../api/client.js";
import { useNames } from "../../api/use-names.js";
import { changes } from "../../form/changes.js";
import { CheckField, SelectField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { ListField, NumberField } from "../../form/parsed-fields.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { languageName } from "../../kit/format.js";
import { Disclosure, Panel } from "../../kit/page.js";
import { useCan, useMe } from "../../session/me.js";

function valuesOf(agent?: AgentView): AgentChanges {
  const { name, instructions, fast_path, rounds, shared_claims, embeddings, handoff } = agent ?? {};
  const { suggested_questions, translations } = agent ?? {};
  return {
    name,
    instructions,
    suggested_questions,
    translations,
    fast_path,
    rounds,
    shared_claims,
    embeddings,
    handoff,
  };
}

export function BehaviourForm({ agent }: { agent: AgentView }): ReactNode {
  const canEdit = useCan("agent:update");
  const tools = useNames("/tools");
  const languages = new Set([...useMe().workspace.languages.slice(1), ...Object.keys(agent.translations)]);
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
        <ListField
          name="suggested_questions"
          label="Suggested questions"
          placeholder="Where is my order?"
          hint={`Buttons that visitors see when the chat opens. One a line: up to ${MOST_QUESTIONS}, of ${LONGEST_LABEL} characters each.`}
          rows={3}
        />
        {[...languages].map((language) => (
          <ListField
            key={language}
            name={`translations.${language}.suggested_questions`}
            label={`Suggested questions in ${languageName(language)}`}
            hint="Left blank, the questions above are shown."
            rows={3}
            optional
          />
        ))}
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
