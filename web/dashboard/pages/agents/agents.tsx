import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { AgentView } from "../../../../src/api/agents.js";
import { api, path } from "../../api/client.js";
import { DeleteDialog } from "../../form/delete-dialog.js";
import { TextField } from "../../form/fields.js";
import { Form, FormActions } from "../../form/form.js";
import { useForm } from "../../form/use-form.js";
import { Button } from "../../kit/button.js";
import { Dialog } from "../../kit/dialog.js";
import { Panel } from "../../kit/page.js";
import { useCan } from "../../session/me.js";
import { AgentPage } from "./agent-page.js";
import { BehaviourForm } from "./behaviour-form.js";
import { ModelForm } from "./model-form.js";

export default function Agents(): ReactNode {
  const canEdit = useCan("agent:update");
  const [adding, setAdding] = useState(false);
  const add = canEdit && (
    <>
      <Button icon={Plus} onClick={() => setAdding(true)}>
        New agent
      </Button>
      {adding && <NewAgent onClose={() => setAdding(false)} />}
    </>
  );
  return (
    <AgentPage path="/agents" title="Agents" description="Which model answers, and how it behaves." action={add}>
      {(agent) => (
        <>
          <ModelForm agent={agent} />
          <BehaviourForm agent={agent} />
          {canEdit && !agent.default && <Deletion agent={agent} />}
        </>
      )}
    </AgentPage>
  );
}

function NewAgent({ onClose }: { onClose(): void }): ReactNode {
  const [, navigate] = useLocation();
  const form = useForm({
    initial: { name: "" },
    submit: (body) => api<AgentView>("POST", "/agents", { body }),
    guard: false,
    done: "Agent created",
    onSaved({ id }) {
      onClose();
      navigate(path`/agents/${id}`);
    },
  });
  const description = "It gets its own model, instructions and widget, and shares your knowledge and tools.";
  return (
    <Dialog title="New agent" description={description} onClose={onClose}>
      <Form form={form}>
        <TextField name="name" label="Name" placeholder="Sales" />
        <FormActions submit="Create agent" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

function Deletion({ agent }: { agent: AgentView }): ReactNode {
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState(false);
  return (
    <Panel>
      <div className="row">
        <p className="grow muted">If this agent is deleted, its conversations pass to the default one.</p>
        <Button variant="danger" onClick={() => setAsking(true)}>
          Delete agent
        </Button>
      </div>
      {asking && (
        <DeleteDialog
          kind="agent"
          name={agent.name}
          onDelete={() => api("DELETE", path`/agents/${agent.id}`)}
          onDeleted={() => navigate("/agents")}
          onClose={() => setAsking(false)}
        >
          Its widget stops working on every site that shows it.
        </DeleteDialog>
      )}
    </Panel>
  );
}
