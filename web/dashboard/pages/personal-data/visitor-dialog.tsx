import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { ExportedConversation, FoundConversation, VisitorSummary } from "../../../../src/api/visitors.js";
import { api, path } from "../../api/client.js";
import { readAll, useAction, useAll, useApi } from "../../api/queries.js";
import { DeleteDialog } from "../../form/delete-dialog.js";
import { Button } from "../../kit/button.js";
import { Dialog } from "../../kit/dialog.js";
import { download } from "../../kit/download.js";
import { counted } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Notice } from "../../kit/status.js";
import { createStore } from "../../kit/store.js";
import { toast } from "../../kit/toast.js";
import { FoundTable } from "./found-table.js";

/** Whom the dialog shows: an email address, a phone number with a `+`, or a visitor's id. */
export const visitorInView = createStore<string | undefined>(undefined);

/** Shows what is kept of one person, and exports or erases it. It stays open when the conversation behind it is erased. */
export function VisitorDialog(): ReactNode {
  const who = visitorInView.useValue();
  useEffect(() => close, []);
  if (who === undefined) return null;
  return (
    <Dialog title="Export or erase a visitor" description={who} size="wide" onClose={close}>
      <Visitor key={who} who={who} />
    </Dialog>
  );
}

function close(): void {
  visitorInView.set(undefined);
}

function Visitor({ who }: { who: string }): ReactNode {
  const at = path`/visitors/${who}`;
  const summary = useApi<VisitorSummary>(at);
  const found = useAll<FoundConversation>(`${at}/conversations`);
  const [erased, setErased] = useState<{ count: number; related: VisitorSummary["related"] }>();
  const related = erased?.related ?? summary.data?.related ?? [];
  return (
    <>
      {erased ? (
        <Notice tone="success">Deleted {counted(erased.count, "conversation")}.</Notice>
      ) : (
        <Loaded query={summary}>
          {(totals) => (
            <Loaded query={found}>
              {(rows) => (
                <Preview who={who} totals={totals} rows={rows} onErased={(count) => setErased({ count, related })} />
              )}
            </Loaded>
          )}
        </Loaded>
      )}
      {related.map(({ id, conversations }) => (
        <Notice
          key={id}
          tone="warning"
          action={
            <Button small aria-label={`Look up ${id}`} onClick={() => visitorInView.set(id)}>
              Look up
            </Button>
          }
        >
          Not included: {counted(conversations, "more conversation")} under <code>{id}</code>, which this visitor has
          also used.
        </Notice>
      ))}
    </>
  );
}

interface PreviewProps {
  who: string;
  totals: VisitorSummary;
  rows: FoundConversation[];
  onErased(count: number): void;
}

function Preview({ who, totals, rows, onErased }: PreviewProps): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const [erasing, setErasing] = useState(false);
  const verified = rows.filter(({ unverified }) => !unverified);
  const claimed = rows.filter(({ unverified }) => unverified);
  const save = useAction(() =>
    saveExport(who, ticked.length === claimed.length && ticked.length > 0 ? ["all"] : ticked),
  );
  if (rows.length === 0) {
    const hint = totals.matched_by === "id" && " Write a phone number with + and its country code.";
    return (
      <Notice>
        No conversation is stored under this {totals.matched_by}.{hint}
      </Notice>
    );
  }

  const all = `${counted(totals.conversations, "conversation")}, with ${counted(totals.messages, "message")} and ${counted(totals.attachments, "file")}`;
  return (
    <>
      <p>Found {all}.</p>
      {verified.length > 0 && <FoundTable label="Their conversations" rows={verified} />}
      {claimed.length > 0 && (
        <section className="stack tight">
          <h3>Sender not verified</h3>
          <p className="muted">
            Somebody else may have written these. Tick those that belong in the export. Erasing deletes all of them.
          </p>
          <FoundTable label="Sender not verified" rows={claimed} ticked={ticked} onTick={setTicked} />
        </section>
      )}
      <div className="actions">
        <Button
          icon={Download}
          busy={save.busy}
          disabled={verified.length + ticked.length === 0}
          onClick={() => save.run()}
        >
          Export {counted(verified.length + ticked.length, "conversation")}
        </Button>
        <Button variant="danger" icon={Trash2} onClick={() => setErasing(true)}>
          Erase {counted(rows.length, "conversation")}
        </Button>
      </div>
      {erasing && (
        <DeleteDialog
          kind="visitor"
          name={who}
          onDelete={async () =>
            onErased((await api<{ conversations: number }>("DELETE", path`/visitors/${who}`)).conversations)
          }
          onClose={() => setErasing(false)}
        >
          This deletes {all}. It cannot be undone.
        </DeleteDialog>
      )}
    </>
  );
}

async function saveExport(who: string, unverified: string[]): Promise<void> {
  const query = { unverified: unverified.join() };
  const conversations = await readAll<ExportedConversation>(path`/visitors/${who}/export`, { limit: 50, query });
  // In parts, since all the files together may be too long for one string.
  const parts = conversations.flatMap((one, index) => [index > 0 ? ",\n" : "", JSON.stringify(one, null, 2)]);
  download("visitor.json", new Blob([`{"visitor": ${JSON.stringify(who)}, "conversations": [\n`, ...parts, "\n]}\n"]));
  const missing = conversations.flatMap(({ attachments }) => attachments).filter(({ error }) => error).length;
  if (missing > 0) toast(`The export lacks ${counted(missing, "file")}. It names each, with the reason.`, "danger");
}
