import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { TemplateView } from "../../../../../src/api/imports.js";
import { useAll } from "../../../api/queries.js";
import { counted, sentenceCase } from "../../../kit/format.js";
import { Loaded } from "../../../kit/loaded.js";
import type { Draft } from "../draft.js";
import { handOver, NEW_TOOL_FORM } from "../handover.js";
import { Review, type Reviewed } from "./review.js";
import { VariablesDialog } from "./variables-dialog.js";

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
  const [variables, setVariables] = useState<Record<string, string>>({});
  const [reviewed, setReviewed] = useState<Reviewed>();
  const hints = Object.fromEntries(
    chosen?.variables.flatMap(({ name, hint, secret }) => (secret ? [[name, hint]] : [])) ?? [],
  );

  function take(drafts: Draft[], typed: Record<string, string>): void {
    setVariables(typed);
    const [only, another] = drafts;
    if (only && !another) {
      handOver({ values: only });
      navigate(NEW_TOOL_FORM);
    } else setTools(drafts);
  }

  function back(values: Reviewed): void {
    setReviewed(values);
    setTools(undefined);
  }

  function close(): void {
    setChosen(undefined);
    setVariables({});
    setReviewed(undefined);
  }

  if (tools) return <Review tools={tools} earlier={reviewed} hints={hints} onBack={back} />;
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
          {chosen && (
            <VariablesDialog
              template={chosen}
              title={titleOf(chosen)}
              variables={variables}
              onDrafts={take}
              onClose={close}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
