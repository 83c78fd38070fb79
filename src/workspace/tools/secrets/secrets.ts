import type { Database } from "../../../store/database.js";
import type { Vault } from "../../../store/vault.js";
import type { Secrets } from "../../../tool/template.js";

export interface NamedSecret {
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
    rows.map(({ id, name, hosts, sealed }) => [
      name,
      { value: vault.open("secrets", id, sealed), hosts: JSON.parse(hosts) },
    ]),
  );
}

export function valuesOf(secrets: NamedSecrets): Secrets {
  return Object.fromEntries(Array.from(secrets, ([name, { value }]) => [name, value]));
}
