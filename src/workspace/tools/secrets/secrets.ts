import type { Database } from "../../../store/database.js";
import type { Vault } from "../../../store/vault.js";
import type { Secrets } from "../../../tool/template.js";
import type { Destinations } from "../../editor-hosts.js";

export interface NamedSecret extends Destinations {
  value: string;
  /** Who may receive it: `host` on any port, or `host:port`. */
  hosts: string[];
}

export type NamedSecrets = ReadonlyMap<string, NamedSecret>;

/** Values that came with a request, by name, and are not stored yet. */
export type TypedSecrets = Readonly<Record<string, string>>;

export async function readSecrets(db: Database, vault: Vault, workspaceId: string): Promise<NamedSecrets> {
  const rows = await db.selectFrom("secrets").selectAll().where("workspace_id", "=", workspaceId).execute();
  return new Map(
    rows.map(({ id, name, hosts, editor_hosts, sealed }) => [
      name,
      {
        value: vault.open("secrets", id, sealed),
        hosts: JSON.parse(hosts),
        editor_hosts: editor_hosts ? JSON.parse(editor_hosts) : undefined,
      },
    ]),
  );
}

export function valuesOf(secrets: NamedSecrets): Secrets {
  return Object.fromEntries(Array.from(secrets, ([name, { value }]) => [name, value]));
}
