import type { IdentitySecret, WebsiteView } from "../../../api/website.js";
import type { Store } from "../../../store/store.js";
import { recordChange } from "../../audit/changes.js";
import { type Caller, requirePermission } from "../../caller.js";
import type { Services } from "../../services.js";
import { currentWorkspace, derivedFromWorkspace } from "../../settings/current.js";
import { changeWorkspace } from "../../settings/workspace.js";
import { newToken } from "../../tokens.js";

export const identitySecretOf = derivedFromWorkspace<string | undefined>(async ({ store }, { id }) => {
  const row = await store.db.selectFrom("identity_secrets").select("sealed").where("id", "=", id).executeTakeFirst();
  return row && store.vault.open("identity_secrets", id, row.sealed);
});

export async function showWebsite(services: Services, workspaceId: string): Promise<WebsiteView> {
  const { publicUrl, smtpUrl } = services.settings;
  const secret = await identitySecretOf(services, await currentWorkspace(services, workspaceId));
  return { script_url: `${publicUrl}/widget.js`, email_verification: !!smtpUrl, has_identity_secret: !!secret };
}

/** Tokens that the old one signed stop working. Whoever holds it can be any visitor. */
export async function replaceIdentitySecret(store: Store, caller: Caller): Promise<IdentitySecret> {
  requirePermission(caller, "visitor:assert");
  const { workspaceId: id } = caller;
  const { token: secret } = newToken("ids");
  const sealed = store.vault.seal("identity_secrets", id, secret);
  await changeWorkspace(store, id, async (tx) => {
    await tx
      .insertInto("identity_secrets")
      .values({ id, sealed })
      .onConflict((conflict) => conflict.column("id").doUpdateSet({ sealed }))
      .execute();
    await recordChange(tx, caller, "identity_secret.saved", "website", store.now());
  });
  return { secret };
}

export function deleteIdentitySecret(store: Store, caller: Caller): Promise<void> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    await tx.deleteFrom("identity_secrets").where("id", "=", caller.workspaceId).execute();
    await recordChange(tx, caller, "identity_secret.deleted", "website", store.now());
  });
}
