import type { SecretInput, SecretView } from "../../../api/secrets.js";
import type { Tx } from "../../../store/database.js";
import { recordChange } from "../../audit/changes.js";
import type { Caller } from "../../caller.js";
import { nameTaken, refuseInUse } from "../../definitions.js";
import { notFound } from "../../problem.js";
import type { Services } from "../../services.js";
import { refuseStale } from "../../stale.js";
import { toolsByName } from "../check-draft.js";
import { changeTools } from "../save.js";
import type { WorkspaceTools } from "../workspace-tools.js";
import { checkValue, secretFrom } from "./check.js";
import { namesOf, usersOf } from "./list.js";
import { cutOff, storeSecret } from "./store.js";

export function createSecret(
  services: Services,
  caller: Caller,
  name: string,
  input: SecretInput,
): Promise<SecretView> {
  return changeTools(services, caller, async (tx, tools) => {
    if (tools.secrets.has(name)) throw nameTaken("another secret", name);
    return save(services, tx, caller, tools, name, input);
  });
}

/** Creates or changes one. `seen` is the `updated_at` that the caller read. */
export function saveSecret(
  services: Services,
  caller: Caller,
  name: string,
  input: SecretInput,
  seen?: string,
): Promise<SecretView> {
  return changeTools(services, caller, async (tx, tools) => {
    const row = await tx
      .selectFrom("secrets")
      .select("updated_at")
      .where("workspace_id", "=", caller.workspaceId)
      .where("name", "=", name)
      .executeTakeFirst();
    refuseStale(seen, row && new Date(row.updated_at).toISOString());
    return save(services, tx, caller, tools, name, input);
  });
}

async function save(
  services: Services,
  tx: Tx,
  caller: Caller,
  tools: WorkspaceTools,
  name: string,
  input: SecretInput,
): Promise<SecretView> {
  const secret = secretFrom(caller, name, input, tools.secrets.get(name));
  const users = usersOf(name, toolsByName(tools).values());
  refuseInUse(`A host of ${name} that you are removing`, namesOf(cutOff(users, name, secret)));
  checkValue({ [name]: secret.value }, users, tools, "value");
  const updated_at = new Date(await storeSecret(services, tx, caller, name, secret)).toISOString();
  return { name, hosts: secret.hosts, editor_hosts: secret.editor_hosts, tools: namesOf(users), updated_at };
}

export function deleteSecret(services: Services, caller: Caller, name: string): Promise<void> {
  return changeTools(services, caller, async (tx, tools) => {
    if (!tools.secrets.has(name)) throw notFound("secret");
    refuseInUse(name, namesOf(usersOf(name, toolsByName(tools).values())));
    await tx.deleteFrom("secrets").where("workspace_id", "=", caller.workspaceId).where("name", "=", name).execute();
    await recordChange(tx, caller, "secret.deleted", name, services.store.now());
  });
}
