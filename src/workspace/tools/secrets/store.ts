import type { Difference } from "../../../api/imports.js";
import { changedFields } from "../../../protocol/differences.js";
import type { Tx } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import type { Issue } from "../../../tool/invalid-tool.js";
import type { Tool } from "../../../tool/tool.js";
import { recordChange } from "../../audit/changes.js";
import type { Caller } from "../../caller.js";
import { editorHostsAfter } from "../../editor-hosts.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { hostsOf, strayingSecrets } from "../destinations.js";
import type { WorkspaceTools } from "../workspace-tools.js";
import { checkValue, refuseNewHost } from "./check.js";
import { namesOf, usersOf } from "./list.js";
import type { NamedSecret, TypedSecrets } from "./secrets.js";

/**
 * The typed secrets that differ from the stored ones, each for the hosts of the `drafts` that came with it. The other
 * tools add no host: anyone who may edit could have left one waiting for the next push, under a made-up value.
 */
export function secretsToStore(
  caller: Caller,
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
    const secret = { value, hosts, editor_hosts: editorHostsAfter(caller, hosts, before, kept ? [] : hosts) };
    const fields = before ? changedFields({ value: before.value, hosts: before.hosts }, { value, hosts }) : [];
    if (users.length === 0 || (before && fields.length === 0)) return [];
    refuseNewHost(caller, name, hosts, before, `secrets.${name}`);
    const others = cutOff(users, name, secret);
    if (others.length > 0) throw sentElsewhere(name, others);
    return [{ secret, difference: { kind: "secret", name, action: before ? "change" : "add", fields } }];
  });
}

/** The secrets that were typed as new ones, and would replace a stored value. */
export function takenSecrets(typed: TypedSecrets, { secrets }: WorkspaceTools, all: Tool[]): Issue[] {
  return Object.entries(typed)
    .filter(([name, value]) => (secrets.get(name)?.value ?? value) !== value && usersOf(name, all).length > 0)
    .map(([name]) => ({
      path: `secrets.${name}`,
      message: `There is already a secret named ${name}, with another value.`,
    }));
}

/** The tools that send this secret to a host which it does not list. */
export function cutOff(users: Tool[], name: string, secret: NamedSecret): Tool[] {
  return users.filter((tool) => strayingSecrets(tool, new Map([[name, secret]])).length > 0);
}

function sentElsewhere(name: string, others: Tool[]): Problem {
  const hosts = hostsOf(others.map(({ definition }) => definition)).join(", ");
  const message = `${namesOf(others).join(", ")} would send this new value of ${name} to ${hosts}. If that is right, first change the secret on the server.`;
  return new Problem(409, "in_use", message, { issues: [{ path: `secrets.${name}`, message }] });
}

/** Gives the time of the save. */
export async function storeSecret(
  { store }: Services,
  tx: Tx,
  caller: Caller,
  name: string,
  { value, hosts, editor_hosts }: NamedSecret,
): Promise<number> {
  const now = store.now();
  const id = newId("secret", now);
  const saved = {
    id,
    hosts: JSON.stringify(hosts),
    editor_hosts: editor_hosts ? JSON.stringify(editor_hosts) : null,
    sealed: store.vault.seal("secrets", id, value),
    updated_at: now,
  };
  await tx
    .insertInto("secrets")
    .values({ workspace_id: caller.workspaceId, name, ...saved })
    .onConflict((conflict) => conflict.columns(["workspace_id", "name"]).doUpdateSet(saved))
    .execute();
  await recordChange(tx, caller, "secret.saved", name, now);
  return now;
}
