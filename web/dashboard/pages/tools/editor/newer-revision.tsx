import { type ReactNode, useEffect, useState } from "react";
import type { ToolView } from "../../../../../src/api/tools.js";
import { changedFields } from "../../../../../src/protocol/differences.js";
import { Clashes } from "../../../form/clashes.js";
import { type Clash, rebase } from "../../../form/rebase.js";
import type { FormState } from "../../../form/use-form.js";
import { Notice } from "../../../kit/status.js";
import type { Draft } from "../draft.js";

const BOOKKEEPING = [
  "revision",
  "updated_at",
  "updated_by",
  "stored_secrets",
  "editor_hosts",
  "access",
  "access_required",
  "paused_reason",
];

interface Merge {
  author: string;
  changed: string[];
  clashes: Clash[];
}

/** Takes a revision that was saved elsewhere into the form, under what has been typed here, and says so. */
export function NewerRevision({ form, stored }: { form: FormState<Draft>; stored: ToolView }): ReactNode {
  const [merge, setMerge] = useState<Merge>();
  const { base, values, dirty } = form;
  useEffect(() => {
    if (!dirty) setMerge(undefined);
    if (stored.revision <= (base.revision ?? 0) && stored.updated_at <= (base.updated_at ?? "")) return;
    const rebased = rebase<Draft>(base, values, stored);
    form.reset(stored, rebased.values);
    const changed = changedFields(base, stored).filter((field) => !BOOKKEEPING.includes(field));
    if (dirty) setMerge({ author: stored.updated_by, changed, clashes: rebased.clashes });
  });
  if (!merge) return null;

  return (
    <Notice tone="warning" title={`${merge.author} saved this tool while you were editing`}>
      <p>
        Your changes are not saved yet. The form has them on top of theirs
        {merge.changed.length > 0 && ` (${merge.changed.join(", ")})`}: check it, and save.
      </p>
      <Clashes clashes={merge.clashes} />
    </Notice>
  );
}
