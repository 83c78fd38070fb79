import { LoaderCircle, Upload as UploadIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "../../api/client.js";
import { ApiError } from "../../api/error.js";
import { refresh } from "../../api/queries.js";
import { confirm } from "../../kit/confirm.js";
import { Notice } from "../../kit/status.js";
import { toast } from "../../kit/toast.js";

async function upload(file: File, replace?: true): Promise<void> {
  try {
    await api("POST", "/knowledge/files", { query: { name: file.name, replace }, body: file });
  } catch (error) {
    if (replace || !(error instanceof ApiError) || error.code !== "name_taken") throw error;
    const question = { title: `Replace ${file.name}?`, text: "A file with this name is here already." };
    if (await confirm({ ...question, action: "Replace", cancel: "Keep the old one" })) await upload(file, true);
  }
}

export function Upload({ onClose }: { onClose(): void }): ReactNode {
  const [sending, setSending] = useState<string>();
  const [refused, setRefused] = useState<{ name: string; reason: string }[]>([]);

  async function uploadAll(files: File[]): Promise<void> {
    const failures: typeof refused = [];
    for (const [index, file] of files.entries()) {
      setSending(`Uploading ${file.name} (${index + 1} of ${files.length})`);
      await upload(file).catch(({ message }: Error) => failures.push({ name: file.name, reason: message }));
      void refresh("/knowledge");
    }
    setSending(undefined);
    setRefused(failures);
    if (failures.length === 0) onClose();
    // The dialog may have been closed while the files were on their way.
    else toast(`Not added: ${failures.map(({ name }) => name).join(", ")}`, "danger");
  }

  return (
    <>
      <label className="knowledge-drop">
        <span className="icon-tile">{sending ? <LoaderCircle className="spin" /> : <UploadIcon />}</span>
        <strong role="status">{sending ?? "Drop files here, or click to choose"}</strong>
        <span className="muted">PDF, Word, Excel, CSV, HTML, Markdown or text, up to 32 MB each</span>
        <input
          type="file"
          aria-label="Choose files"
          multiple
          disabled={!!sending}
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            target.value = "";
            if (files.length > 0) void uploadAll(files);
          }}
        />
      </label>
      {refused.map(({ name, reason }) => (
        <Notice key={name} tone="danger" title={name}>
          {reason}
        </Notice>
      ))}
    </>
  );
}
