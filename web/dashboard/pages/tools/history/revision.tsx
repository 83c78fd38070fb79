import { Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { FieldChange, RevisionDetail, ToolView } from "../../../../../src/api/tools.js";
import { api, path } from "../../../api/client.js";
import { ApiError } from "../../../api/error.js";
import { useAction, useApi } from "../../../api/queries.js";
import { isSame } from "../../../form/paths.js";
import { Button } from "../../../kit/button.js";
import { confirm } from "../../../kit/confirm.js";
import { CodeBlock } from "../../../kit/copy.js";
import { Select } from "../../../kit/filters.js";
import { Loaded } from "../../../kit/loaded.js";
import { Disclosure, Panel } from "../../../kit/page.js";
import { toast } from "../../../kit/toast.js";
import { useCan } from "../../../session/me.js";
import { handOver } from "../handover.js";
import { lostCredentials } from "../secrets.js";

const COMPARISONS = { previous: "What this revision changed", current: "What restoring it would change" };

export function Revision({
  tool,
  number,
  onRestored,
}: {
  tool: ToolView;
  number: number;
  onRestored(): void;
}): ReactNode {
  const [, navigate] = useLocation();
  const [comparison, setComparison] = useState<keyof typeof COMPARISONS>("previous");
  const canEdit = useCan("agent:update");
  const { name, enabled, revision, updated_at, updated_by, stored_secrets } = tool;
  const isOld = number !== revision;
  const address = path`/tools/${name}/revisions/${number}`;
  const against = isOld && comparison === "current" ? revision : undefined;
  const detail = useApi<RevisionDetail>(address, { query: { against } });
  // A restore neither pauses nor resumes.
  const changes = detail.data?.changes.filter(({ path }) => !against || path !== "enabled") ?? [];

  const restore = useAction(async () => {
    const text = [
      `It is saved as a new revision, and the tool stays ${enabled ? "active" : "paused"}.`,
      lostCredentials(tool, detail.data?.definition ?? {}) ?? "It uses today's credentials.",
    ].join(" ");
    if (!(await confirm({ title: `Restore revision ${number}?`, text, action: "Restore" }))) return;
    try {
      await api("POST", `${address}/restore`, { body: { revision } });
      toast(`Restored revision ${number}`);
      onRestored();
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 422) throw error;
      const notes = [`Revision ${number} is in the form, and needs a change before it can be saved. ${error.message}`];
      const editor_hosts = [...(tool.editor_hosts ?? []), ...(detail.data?.editor_hosts ?? [])];
      const current = { enabled, revision, updated_at, updated_by, stored_secrets, editor_hosts };
      handOver({ values: { ...detail.data?.definition, ...current }, notes });
      navigate(path`/tools/${name}`);
    }
  });

  const actions = isOld && (
    <>
      <Select label="Comparison" options={COMPARISONS} value={comparison} onChange={setComparison} />
      {canEdit && (
        <Button icon={Undo2} busy={restore.busy} disabled={!detail.data} onClick={() => restore.run()}>
          Restore
        </Button>
      )}
    </>
  );
  return (
    <Panel title={`Revision ${number}`} actions={actions}>
      <Loaded query={detail}>
        {({ definition }) => (
          <>
            {changes.length === 0 && <p className="muted">No difference shows. A secret may have been replaced.</p>}
            {changes.map((change) => (
              <Change key={change.path} {...change} />
            ))}
            <Disclosure summary="The whole definition">
              <CodeBlock label="Definition" code={definition} />
            </Disclosure>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

/** Of a list that grew or shrank, such as the rules, only the items that came or went. */
function partsOf(value: unknown, other: unknown): unknown[] {
  if (value === undefined) return [];
  if (!Array.isArray(value) || !Array.isArray(other)) return [value];
  const kept = (list: unknown[], rest: unknown[]): unknown[] =>
    list.filter((one) => rest.some((item) => isSame(item, one)));
  const sameOrder = isSame(kept(value, other), kept(other, value));
  return sameOrder ? value.filter((one) => !other.some((item) => isSame(item, one))) : [value];
}

function Change({ path, before, after }: FieldChange): ReactNode {
  const text = (value: unknown): string =>
    typeof value === "string" && value ? value : JSON.stringify(value, null, 2);
  return (
    <div className="change">
      <code>{path}</code>
      <div>
        {partsOf(before, after).map((part, index) => (
          <del key={index} data-tone="danger">
            {text(part)}
          </del>
        ))}
        {partsOf(after, before).map((part, index) => (
          <ins key={index} data-tone="success">
            {text(part)}
          </ins>
        ))}
      </div>
    </div>
  );
}
