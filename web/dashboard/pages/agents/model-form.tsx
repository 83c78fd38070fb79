import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentView, ModelInput, ModelTestResult } from "../../../../src/api/agents.js";
import { needsAddress, needsKey, type ProviderName } from "../../../../src/protocol/models.js";
import { api, path } from "../../api/client.js";
import { refresh } from "../../api/queries.js";
import { SelectField, TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { NumberField } from "../../form/parsed-fields.js";
import { SecretField } from "../../form/secret-field.js";
import { useSharedForm } from "../../form/use-shared-form.js";
import { Button } from "../../kit/button.js";
import { confirm } from "../../kit/confirm.js";
import { duration } from "../../kit/format.js";
import { Panel } from "../../kit/page.js";
import { Badge, Notice } from "../../kit/status.js";
import { useConfirmHosts } from "../../session/editor-hosts.js";
import { useCan } from "../../session/me.js";
import { ModelFailure } from "./model-failure.js";

const PROVIDERS: Record<ProviderName, string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  gemini: "Google Gemini",
  azure: "Azure OpenAI",
  deepseek: "DeepSeek",
  groq: "Groq",
  mistral: "Mistral",
  openrouter: "OpenRouter",
  "openai-compatible": "Ollama, or another OpenAI-compatible server",
};

const ADDRESSES: Partial<Record<ProviderName, string>> = {
  azure: "https://NAME.openai.azure.com",
  "openai-compatible": "https://models.example.com/v1",
};

const EFFORTS = { "": "The provider's default", none: "None", low: "Low", medium: "Medium", high: "High" };

const STEPS = {
  call_by_code: "answer from a lookup",
  two_reads: "make two lookups at once",
  write: "ask for a change",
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
  if (!agent?.model) return { model: null };
  const { provider, name, base_url, effort, silence_seconds } = agent.model;
  return { model: { provider, name, base_url: base_url ?? undefined, effort, silence_seconds } };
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
      const needsNoKey = !model || !needsKey(model.provider);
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
    // A test that passes clears the notice of a failing model.
    onSuccess: () => agent.model_failure && refresh("/agents"),
  });

  function choose(provider: string): void {
    form.set(
      "model",
      provider ? (provider === stored?.provider ? valuesOf(agent).model : { provider, name: "" }) : null,
    );
  }
  const isCompatible = model?.provider === "openai-compatible";
  const hasOwnAddress = !!model && needsAddress(model.provider);
  const isAzure = model?.provider === "azure";
  const badge = agent.model_failure ? (
    <Badge tone="danger">Failing</Badge>
  ) : (
    <Badge tone={agent.answered_by === "engine" ? "neutral" : "success"}>{ANSWERED_BY[agent.answered_by]}</Badge>
  );
  return (
    <Panel title="Model" description="It writes the replies and chooses the tools." actions={badge}>
      <Form form={form} readOnly={!canEdit}>
        <ModelFailure agent={agent} />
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
              <TextField
                name="model.name"
                label="Model name"
                hint={isAzure ? "The name of your deployment." : "As the provider's API spells it."}
                code
              />
              <TextField
                name="model.base_url"
                label="Base URL"
                placeholder={ADDRESSES[model.provider] ?? "The provider's own"}
                optional={!hasOwnAddress}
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
            <div className="columns">
              <SelectField
                name="model.effort"
                label="Reasoning effort"
                options={EFFORTS}
                hint="Only for models that think. Less is faster and cheaper."
              />
              <NumberField
                name="model.silence_seconds"
                label="Seconds of silence allowed"
                placeholder="15"
                hint="After this, the built-in engine answers."
                optional
              />
            </div>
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

function TestOutcome({ ok, calls_tools, steps, detail, duration_ms }: ModelTestResult): ReactNode {
  const missed = steps.filter(({ passed }) => !passed).map(({ name }) => STEPS[name]);
  if (!ok)
    return (
      <Notice tone="danger" title={`The model did not answer when asked to ${missed.at(-1)}`}>
        {detail}
      </Notice>
    );
  if (!calls_tools)
    return (
      <Notice tone="warning" title="Connected, but it did not call the test tools">
        Choose a model that supports tool calling, or it may not use yours.
      </Notice>
    );
  if (missed.length > 0)
    return (
      <Notice tone="warning" title={`Connected, but it did not ${missed.join(" or ")}`}>
        It can call tools, but may be slower or less exact with yours. Try it in the Playground.
      </Notice>
    );
  return (
    <Notice tone="success" title="Connected">
      It answered from a lookup, made two lookups at once and asked for a change, in {duration(duration_ms)}.
    </Notice>
  );
}
