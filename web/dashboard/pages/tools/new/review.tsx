import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { api } from "../../../api/client.js";
import { IssuesAt } from "../../../form/field.js";
import { TextField } from "../../../form/fields.js";
import { Form, FormActions } from "../../../form/form.js";
import { useForm } from "../../../form/use-form.js";
import { Button, IconButton } from "../../../kit/button.js";
import { counted } from "../../../kit/format.js";
import { Panel } from "../../../kit/page.js";
import { Badge } from "../../../kit/status.js";
import { toast } from "../../../kit/toast.js";
import type { Draft } from "../draft.js";
import { Endpoint } from "../endpoint.js";
import { NewSecrets, requireNewSecrets } from "../new-secrets.js";
import { secretsFor } from "../secrets.js";

export interface Reviewed {
  tools: Draft[];
  /** The `keyOf` each tool. */
  keys: string[];
  secrets: Record<string, string>;
}

/** Tells the drafts of one import apart, by what they were before any edit. */
export const keyOf = ({ name, url }: Draft): string => `${name} ${url}`;

interface ReviewProps {
  tools: Draft[];
  /** What `onBack` gave, so that a step back and forth loses nothing. */
  earlier?: Reviewed;
  /** By a secret's name: where to find its value. */
  hints?: Record<string, string>;
  /** By `keyOf`: what the import could not carry over. */
  notes?: Record<string, string[]>;
  onBack(reviewed: Reviewed): void;
}

/** The last step before several tools are saved, all or none. */
export function Review({ tools: drafts, earlier, hints, notes, onBack }: ReviewProps): ReactNode {
  const [, navigate] = useLocation();
  const edited = (draft: Draft): Draft => earlier?.tools[earlier.keys.indexOf(keyOf(draft))] ?? draft;
  const form = useForm<Reviewed, unknown>({
    initial: { tools: [], keys: [], secrets: {} },
    start: { tools: drafts.map(edited), keys: drafts.map(keyOf), secrets: earlier?.secrets ?? {} },
    submit({ tools, secrets }) {
      requireNewSecrets(tools, secrets);
      return api("POST", "/imports/tools", { body: { tools, secrets: secretsFor(tools, secrets) } });
    },
    onSaved() {
      toast(`Added ${counted(tools.length, "tool")}`);
      navigate("/tools");
    },
  });
  const { tools, keys } = form.values;

  function leaveOut(index: number): void {
    form.set(`tools.${index}`, undefined);
    form.set(`keys.${index}`, undefined);
  }

  /** The ownership rules of the other tools follow. */
  function rename(index: number, name: string): void {
    form.set(`tools.${index}.name`, name);
    for (const [at, { parameters }] of tools.entries()) {
      for (const [row, { from }] of (Array.isArray(parameters) ? parameters : []).entries()) {
        if (from && from.tool === tools[index]?.name) form.set(`tools.${at}.parameters.${row}.from.tool`, name);
      }
    }
  }

  return (
    <Form form={form}>
      <div className="new-secrets">
        <Panel title="Credentials">
          <NewSecrets tools={tools} hints={hints} />
        </Panel>
      </div>
      <Panel
        flush
        title="Check the descriptions"
        description="The assistant chooses a tool by them, so write them as you would for a new colleague."
      >
        {tools.map(({ method, url = "", enabled }, index) => (
          <fieldset key={index} className="review-tool" aria-label={`${method} ${url}`}>
            <div className="input-group">
              <Endpoint method={method} url={url} />
              {enabled === false && <Badge>Paused</Badge>}
              <IconButton icon={X} label="Leave out" onClick={() => leaveOut(index)} />
            </div>
            <div className="review-fields">
              <TextField
                name={`tools.${index}.name`}
                label="Name"
                hideLabel
                code
                onChange={(name) => rename(index, name)}
              />
              <TextField name={`tools.${index}.description`} label="Description" hideLabel rows={1} />
            </div>
            {notes?.[keys[index] ?? ""]?.map((note) => (
              <p key={note} className="hint">
                {note}
              </p>
            ))}
            <IssuesAt name={`tools.${index}`} />
          </fieldset>
        ))}
      </Panel>
      <FormActions submit={`Add ${counted(tools.length, "tool")}`} disabled={tools.length === 0}>
        <Button onClick={() => onBack(form.values)}>Back</Button>
      </FormActions>
    </Form>
  );
}
