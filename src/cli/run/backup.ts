import { backUp } from "../../store/backup/back-up.js";
import { restore } from "../../store/backup/restore.js";
import { NEW_KEY_VARIABLE, rotateKey } from "../../store/rotate-key.js";
import { KEY_VARIABLE, keyFileIn } from "../../store/secret-key.js";
import type { StoreFlags } from "../store-options.js";
import { locationOf } from "../store-options.js";
import { count, print, printJson, progress } from "../terminal.js";

export interface MaintenanceFlags extends StoreFlags {
  json?: boolean;
}

export async function runBackup(named: string | undefined, flags: MaintenanceFlags): Promise<void> {
  const location = locationOf(flags);
  const file = named ?? `splicebox-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.jsonl.gz`;
  const rows = await backUp(location, file, showRows);
  const key = location.databaseUrl || location.secretKey ? KEY_VARIABLE : keyFileIn(location.data);
  report(flags, { file, rows, key_included: false }, [
    `Wrote ${count(rows, "row")} to ${file}.`,
    `The secret key is not in it, and no restore works without that. Keep a copy of ${key} somewhere else.`,
  ]);
}

export async function runRestore(file: string, flags: MaintenanceFlags): Promise<void> {
  const location = locationOf(flags);
  const { AFTER_RESTORE } = await import("../../workspace/maintenance/after-restore.js");
  const { rows, createdAt, skipped } = await restore(location, file, {
    afterwards: AFTER_RESTORE,
    onProgress: showRows,
  });
  report(flags, { rows, created_at: createdAt, skipped_tables: skipped }, [
    `Restored ${count(rows, "row")} from ${createdAt}. Open approvals and queued sends were voided.`,
    "Everyone is signed out, and invitations are withdrawn. API keys and members are suspended, except a workspace's only owner.",
    "An owner confirms them in the dashboard. Or run `splicebox suspended list`, then `splicebox suspended confirm`.",
    skipped.length > 0 && `Left out tables that are not Splicebox's: ${skipped.join(", ")}.`,
    location.secretKey && `Start the server with the same ${KEY_VARIABLE}.`,
  ]);
}

export async function runRotateKey(flags: MaintenanceFlags): Promise<void> {
  const { values, oldKeyFile } = await rotateKey(locationOf(flags), process.env[NEW_KEY_VARIABLE] || undefined);
  report(flags, { values, old_key_file: oldKeyFile }, [
    `Encrypted ${count(values, "value")} under the new key.`,
    oldKeyFile
      ? `Earlier backups need the old key, now in ${oldKeyFile}. Move it somewhere safe, and copy the new secret.key there too.`
      : `Set ${KEY_VARIABLE} to the new key before you start a server. Earlier backups still need the old one.`,
  ]);
}

function showRows(rows: number): void {
  progress(`${count(rows, "row")}…`);
}

function report({ json }: MaintenanceFlags, outcome: object, lines: (string | false | undefined)[]): void {
  if (json) printJson(outcome);
  else print(lines.filter(Boolean).join("\n"));
}
