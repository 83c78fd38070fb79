import type { Difference } from "../../../api/imports.js";
import type { SecretInput, SecretView } from "../../../api/secrets.js";
import { changedFields } from "../../../protocol/differences.js";
import type { Tx } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import type { Tool } from "../../../tool/tool.js";
import { recordChange } from "../../audit/changes.js";
import type { Caller } from "../../caller.js";
import { refuseInUse } from "../../definitions.js";
import { notFound, Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { toolsByName } from "../check-draft.js";
import { hostsOf, strayingSecrets } from "../destinations.js";
import { changeTools } from "../save.js";
import type { WorkspaceTools } from "../workspace-tools.js";
import { checkValue, secretFrom } from "./check.js";
import { namesOf, usersOf } from "./list.js";
import type { NamedSecret, TypedSecrets } from "./secrets.js";

export function saveSecret(services: Services, caller: Caller, name: string, input: SecretInput): Promise<SecretView> {
  return changeTools(services, caller, async (tx, tools) => {
    const secret = secretFrom(input, tools.secrets.get(name));
    const users = usersOf(name, toolsByName(tools).values());
    refuseInUse(`A host of ${name} that you are removing`, namesOf(cutOff(users, name, secret)));
    checkValue({ [name]: secret.value }, users, tools, "value");
    await storeSecret(services, tx, caller, name, secret);
    return {
      name,
      hosts: secret.hosts,
      tools: namesOf(users),
      updated_at: new Date(services.store.now()).toISOString(),
    };
  });
}

export function deleteSecret(services: Services, caller: Caller, name: string): Promise<void> {
  return changeTools(services, caller, async (tx, tools) => {
    if (!tools.secrets.has(name)) throw notFound("secret");
    refuseInUse(name, namesOf(usersOf(name, toolsByName(tools).values())));
    await tx.deleteFrom("secrets").where("workspace_id", "=", caller.workspaceId).where("name", "=", name).execute();
    await recordChange(tx, caller, "secret.deleted", name, services.store.now());
  });
}

/**
 * The typed secrets that differ from the stored ones, each for the hosts of the `drafts` that came with it. The other
 * tools add no host: anyone who may edit could have left one waiting for the next push, under a made-up value.
 */
export function secretsToStore(
  typed: TypedSecrets,
  tools: WorkspaceTools,
  drafts: Tool[],
  all: Tool[],
): { secret: NamedSecret; difference: Difference }[] {
  return Object.entries(typed).flatMap(([name, value]) => {
    const [before, users] = [tools.secrets.get(name), usersOf(name, all)];
    const kept = before?.value === value ? before : undefined;
    if (!kept) checkValue(typed, users, tools, `secrets.${name}`);
    const uncovered = kept ? cutOff(users, name, kept) : usersOf(name, drafts);
    const hosts = [...new Set([...(kept?.hosts ?? []), ...hostsOf(uncovered.map(({ definition }) => definition))])];
    const secret = { value, hosts };
    const fields = before ? changedFields(before, secret) : [];
    if (users.length === 0 || (before && fields.length === 0)) return [];
    const others = cutOff(users, name, secret);
    if (others.length > 0) throw sentElsewhere(name, others);
    return [{ secret, difference: { kind: "secret", name, action: before ? "change" : "add", fields } }];
  });
}

/** The tools that send this secret to a host which it does not list. */
function cutOff(users: Tool[], name: string, secret: NamedSecret): Tool[] {
  return users.filter((tool) => strayingSecrets(tool, new Map([[name, secret]])).length > 0);
}

function sentElsewhere(name: string, others: Tool[]): Problem {
  const hosts = hostsOf(others.map(({ definition }) => definition)).join(", ");
  const message = `${namesOf(others).join(", ")} would send this new value of ${name} to ${hosts}. If that is right, first change the secret on the server.`;
  return new Problem(409, "in_use", message, { issues: [{ path: `secrets.${name}`, message }] });
}

export async function storeSecret(
  { store }: Services,
  tx: Tx,
  caller: Caller,
  name: string,
  { value, hosts }: NamedSecret,
): Promise<void> {
  const now = store.now();
  const id = newId("secret", now);
  const saved = { id, hosts: JSON.stringify(hosts), sealed: store.vault.seal("secrets", id, value), updated_at: now };
  await tx
    .insertInto("secrets")
    .values({ workspace_id: caller.workspaceId, name, ...saved })
    .onConflict((conflict) => conflict.columns(["workspace_id", "name"]).doUpdateSet(saved))
    .execute();
  await recordChange(tx, caller, "secret.saved", name, now);
}
