import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { api } from "../../../api/client.js";
import { IssuesAt } from "../../../form/field.js";
import { TextField } from "../../../form/fields.js";
import { Form, FormActions } from "../../../form/form.js";
import { useForm } from "../../../form/use-form.js";
import { Button, IconButton } from "../../../kit/button.js";
import { Select } from "../../../kit/filters.js";
import { counted } from "../../../kit/format.js";
import { Panel } from "../../../kit/page.js";
import { Badge } from "../../../kit/status.js";
import { toast } from "../../../kit/toast.js";
import { type Access, AUDIENCES, answered, requireOwnershipCheck, tiesOf } from "../audiences.js";
import { type Draft, pathOfRow, rowsOf } from "../draft.js";
import { Endpoint } from "../endpoint.js";
import { NewSecrets, requireNewSecrets } from "../new-secrets.js";
import { AllParameterIssues } from "../rules/amount-limit.js";
import { secretsFor } from "../secrets.js";
import { Audience } from "../sections/audience.js";

const ANSWERS = Object.fromEntries(Object.entries(AUDIENCES).map(([access, { label }]) => [access, label]));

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
  /** By `keyOf`: the paths of the amounts that need a limit. */
  unbounded?: Record<string, string[]>;
  onBack(reviewed: Reviewed): void;
}

/** The last step before several tools are saved, all or none. */
export function Review({ tools: drafts, earlier, hints, notes, unbounded, onBack }: ReviewProps): ReactNode {
  const [, navigate] = useLocation();
  const edited = (draft: Draft): Draft => earlier?.tools[earlier.keys.indexOf(keyOf(draft))] ?? draft;
  const form = useForm<Reviewed, unknown>({
    initial: { tools: [], keys: [], secrets: {} },
    start: { tools: drafts.map(edited), keys: drafts.map(keyOf), secrets: earlier?.secrets ?? {} },
    async submit({ tools, secrets }) {
      requireNewSecrets(tools, secrets);
      for (const [index, tool] of tools.entries()) {
        // A `from` rule or a lookup may name a tool that is not saved yet. The save checks those.
        if (!rowsOf(tool).some(({ from }) => from) && tiesOf(tool, tools).length === 0)
          await requireOwnershipCheck(tool, secretsFor(tool, secrets), `tools.${index}.`);
      }
      return api("POST", "/imports/tools", { body: { tools, secrets: secretsFor(tools, secrets) } });
    },
    onSaved() {
      toast(`Added ${counted(tools.length, "tool")}`);
      navigate("/tools");
    },
  });
  const { tools, keys } = form.values;

  const unanswered = [...tools.entries()].filter(([, { access }]) => !access);

  function answerRest(access: string): void {
    for (const [index, tool] of unanswered)
      for (const [name, value] of Object.entries(answered(tool, access as Access)))
        form.set(`tools.${index}.${name}`, value);
  }

  function leaveOut(index: number): void {
    form.set(`tools.${index}`, undefined);
    form.set(`keys.${index}`, undefined);
  }

  /** The other tools' ownership rules, choices and lookups follow. They are found by the first names, since typed ones may be the same. */
  function rename(index: number, name: string): void {
    form.set(`tools.${index}.name`, name);
    const firsts = keys.map((key) => drafts.find((draft) => keyOf(draft) === key));
    for (const [at, first = {}] of firsts.entries()) {
      const uses = [
        ...rowsOf(first).flatMap((row, place) =>
          (["from", "choices"] as const).map((key) => [`${pathOfRow(first, row, place)}.${key}`, row[key]?.tool]),
        ),
        ...Object.entries(first.lookups ?? {}).map(([lookup, { tool }]) => [`lookups.${lookup}`, tool]),
      ];
      for (const [path, tool] of uses)
        if (tool && tool === firsts[index]?.name) form.set(`tools.${at}.${path}.tool`, name);
    }
  }

  return (
    <Form form={form}>
      <div className="new-secrets">
        <Panel title="Credentials">
          <NewSecrets tools={tools} typed={form.values.secrets} hints={hints} />
        </Panel>
      </div>
      <Panel
        flush
        title="Check each tool"
        description="The assistant chooses a tool by its description, so write it as you would for a new colleague."
        actions={
          unanswered.length > 1 && (
            <Select
              label="Who may use the rest?"
              value=""
              onChange={answerRest}
              options={{ "": `Answer for ${unanswered.length} tools…`, ...ANSWERS }}
            />
          )
        }
      >
        {tools.map((tool, index) => (
          <fieldset key={keys[index]} className="review-tool" aria-label={`${tool.method ?? "GET"} ${tool.url}`}>
            <div className="input-group">
              <Endpoint method={tool.method} url={tool.url ?? ""} />
              {effectOf(tool) === "write" && <Badge>Writes</Badge>}
              {tool.enabled === false && <Badge>Paused</Badge>}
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
            <Audience tool={tool} at={`tools.${index}.`} others={tools} compact />
            <AllParameterIssues tool={tool} at={`tools.${index}.`} asked={unbounded?.[keys[index] ?? ""]} />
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
