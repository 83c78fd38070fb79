import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { TemplateDrafts, TemplateView } from "../../../../../src/protocol/api/imports.js";
import { api, path } from "../../../api/client.js";
import { useAll } from "../../../api/queries.js";
import { TextField } from "../../../form/fields.js";
import { Form, FormActions } from "../../../form/form.js";
import { useForm } from "../../../form/use-form.js";
import { Dialog } from "../../../kit/dialog.js";
import { counted, sentenceCase } from "../../../kit/format.js";
import { Loaded } from "../../../kit/loaded.js";
import type { Draft } from "../draft.js";
import { handOver, NEW_TOOL_FORM } from "../handover.js";
import { Review } from "./review.js";

const TITLES: Record<string, string> = {
  lookup: "Look something up",
  book: "Make a booking",
  update: "Update a record",
  ticket: "Open a ticket",
  woocommerce: "WooCommerce",
};
const titleOf = ({ name }: TemplateView): string => TITLES[name] ?? sentenceCase(name);

export function FromTemplate(): ReactNode {
  const [, navigate] = useLocation();
  const templates = useAll<TemplateView>("/templates");
  const [chosen, setChosen] = useState<TemplateView>();
  const [tools, setTools] = useState<Draft[]>();
  const hints = Object.fromEntries(
    chosen?.variables.flatMap(({ name, hint, secret }) => (secret ? [[name, hint]] : [])) ?? [],
  );

  function take(drafts: Draft[]): void {
    const [only, another] = drafts;
    if (only && !another) {
      handOver({ values: only });
      navigate(NEW_TOOL_FORM);
    } else setTools(drafts);
  }

  if (tools) return <Review tools={tools} hints={hints} onBack={() => setTools(undefined)} />;
  return (
    <Loaded query={templates}>
      {(all) => (
        <div className="tiles">
          {all
            .toSorted((one, other) => one.tools.length - other.tools.length)
            .map((template) => (
              <button key={template.name} type="button" className="panel tile" onClick={() => setChosen(template)}>
                <strong>{titleOf(template)}</strong>
                <span className="muted">
                  {template.tools.length === 1
                    ? template.tools[0]?.description
                    : `${counted(template.tools.length, "tool")}: ${template.tools.map(({ name }) => name.replaceAll("_", " ")).join(", ")}.`}
                </span>
              </button>
            ))}
          {chosen && <Variables template={chosen} onDrafts={take} onClose={() => setChosen(undefined)} />}
        </div>
      )}
    </Loaded>
  );
}

function Variables({
  template,
  onDrafts,
  onClose,
}: {
  template: TemplateView;
  onDrafts(drafts: Draft[]): void;
  onClose(): void;
}): ReactNode {
  const form = useForm({
    initial: { variables: {} },
    guard: false,
    submit: (body) => api<TemplateDrafts>("POST", path`/templates/${template.name}`, { body }),
    onSaved: ({ tools }) => onDrafts(tools as Draft[]),
  });
  return (
    <Dialog title={titleOf(template)} description="Nothing is saved yet." onClose={onClose}>
      <Form form={form}>
        {template.variables.map(
          ({ name, hint, example, secret }) =>
            !secret && (
              <TextField
                key={name}
                name={`variables.${name}`}
                label={<code>{name}</code>}
                code
                hint={hint}
                placeholder={example}
              />
            ),
        )}
        <FormActions submit="Continue" onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
