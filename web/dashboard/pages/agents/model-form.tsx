import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentView, ModelInput, ModelTestResult } from "../../../../src/api/agents.js";
import { api, path } from "../../api/client.js";
import { SelectField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { SecretField } from "../../form/secret-field.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { Button } from "../../kit/button.js";
import { confirm } from "../../kit/confirm.js";
import { duration } from "../../kit/format.js";
import { Panel } from "../../kit/page.js";
import { Badge, Notice } from "../../kit/status.js";
import { useConfirmHosts } from "../../session/editor-hosts.js";
import { useCan } from "../../session/me.js";

const PROVIDERS = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  gemini: "Google Gemini",
  "openai-compatible": "Ollama, or another OpenAI-compatible server",
};

const ANSWERED_BY = { own_model: "Its own model", operator_model: "The server's model", engine: "Built-in engine" };

const WITHOUT_ONE = {
  own_model: "The server's model will answer if it has one, and otherwise the built-in engine.",
  operator_model: "The model that this server was started with answers.",
  engine: "The built-in engine answers. It calls tools and quotes your knowledge, but cannot converse as a model does.",
};

const DELETES_KEY = {
  title: "Delete the stored API key?",
  text: "It belongs to the provider that you are leaving, and cannot be brought back.",
  action: "Delete the key and save",
  danger: true,
};

/** Whether a blank field stands for the stored key. The server keeps it, or refuses if the address is another. */
function keepsKey({ model: stored }: AgentView, model: ModelInput | null): boolean {
  return !!stored?.has_key && model?.provider === stored.provider;
}

function sent(agent: AgentView, model: ModelInput | null): ModelInput | null {
  return model && (keepsKey(agent, model) ? model : { ...model, api_key: model.api_key ?? null });
}

function valuesOf(agent?: AgentView): { model: ModelInput | null } {
  const model = agent?.model ?? null;
  return { model: model && { provider: model.provider, name: model.name, base_url: model.base_url ?? undefined } };
}

export function ModelForm({ agent }: { agent: AgentView }): ReactNode {
  const canEdit = useCan("agent:update");
  const stored = agent.model;
  const address = path`/agents/${agent.id}`;
  const confirmHosts = useConfirmHosts();

  async function confirmKey({ model: saved }: AgentView, draft: ModelInput | null): Promise<void> {
    const typed = URL.parse(draft?.base_url ?? "")?.host;
    const hosts = saved?.base_url && URL.parse(saved.base_url)?.host === typed ? [saved.base_url] : [];
    if (draft?.api_key) await confirmHosts(saved?.editor_hosts, hosts);
  }
  const form = useSharedForm({
    view: agent,
    address,
    valuesOf,
    async submit({ model }, { stored: latest = agent, query }) {
      await confirmKey(latest, model);
      const losesKey = latest.model?.has_key && !keepsKey(latest, model) && !model?.api_key;
      // The server refuses a hosted model with no key, and so deletes nothing.
      const needsNoKey = !model || model.provider === "openai-compatible";
      if (losesKey && needsNoKey && !(await confirm(DELETES_KEY))) throw new Error("Nothing was saved.");
      return api<AgentView>("PATCH", address, { body: { model: sent(latest, model) }, query });
    },
    stored: valuesOf,
    done: "Model saved",
  });
  const { model } = form.values;
  const test = useMutation({
    async mutationFn(draft: ModelInput) {
      await confirmKey(agent, draft);
      return api<ModelTestResult>("POST", "/models/test", { body: { agent: agent.id, model: sent(agent, draft) } });
    },
    onMutate: () => form.reset(form.base, form.values),
    onError: form.fail,
  });

  function choose(provider: string): void {
    form.set(
      "model",
      provider ? (provider === stored?.provider ? valuesOf(agent).model : { provider, name: "" }) : null,
    );
  }
  const isCompatible = model?.provider === "openai-compatible";
  const badge = (
    <Badge tone={agent.answered_by === "engine" ? "neutral" : "success"}>{ANSWERED_BY[agent.answered_by]}</Badge>
  );
  return (
    <Panel title="Model" description="It writes the replies and chooses the tools." actions={badge}>
      <Form form={form} readOnly={!canEdit}>
        <SelectField
          name="model.provider"
          label="Provider"
          options={{ "": stored ? "No model of its own" : "Choose one to connect a model", ...PROVIDERS }}
          hint={!model && WITHOUT_ONE[agent.answered_by]}
          onChange={choose}
        />
        {model && (
          <>
            <div className="columns">
              <TextField name="model.name" label="Model name" hint="As the provider's API spells it." code />
              <TextField
                name="model.base_url"
                label="Base URL"
                placeholder={isCompatible ? "https://models.example.com/v1" : "The provider's own"}
                optional={!isCompatible}
                code
              />
            </div>
            <SecretField
              name="model.api_key"
              label="API key"
              stored={keepsKey(agent, model)}
              removable={isCompatible}
              optional={isCompatible}
              hint={
                stored?.has_key && !keepsKey(agent, model)
                  ? "The stored key is not sent to another provider, so type the one for it."
                  : "Stored encrypted, never shown again, and sent only to the address that it was typed for."
              }
            />
          </>
        )}
        <div role="status" hidden={!test.data || test.variables !== model}>
          {test.data && <TestOutcome {...test.data} />}
        </div>
        {canEdit && (model || stored) && (
          <FormActions submit="Save model">
            {model && (
              <Button icon={PlugZap} busy={test.isPending} onClick={() => test.mutate(model)}>
                Test connection
              </Button>
            )}
          </FormActions>
        )}
      </Form>
    </Panel>
  );
}

function TestOutcome({ ok, calls_tools, detail, duration_ms }: ModelTestResult): ReactNode {
  if (!ok)
    return (
      <Notice tone="danger" title="The model did not answer">
        {detail}
      </Notice>
    );
  if (calls_tools)
    return (
      <Notice tone="success" title="Connected">
        It called a test tool in {duration(duration_ms)}.
      </Notice>
    );
  return (
    <Notice tone="warning" title="Connected, but it did not call the test tool">
      Choose a model that supports tool calling, or it may not use yours.
    </Notice>
  );
}
