import type { Page, PageQuery } from "../../../api/common.js";
import type { SecretView } from "../../../api/secrets.js";
import type { Tool } from "../../../tool/tool.js";
import type { Caller } from "../../caller.js";
import { toPage } from "../../page.js";
import type { Services } from "../../services.js";
import { toolsByName } from "../check-draft.js";
import { toolsFor } from "../workspace-tools.js";

/** By name. */
export async function listSecrets(
  services: Services,
  caller: Caller,
  { cursor = "", limit }: PageQuery,
): Promise<Page<SecretView>> {
  const tools = toolsByName(await toolsFor(services, caller));
  const rows = await services.store.db
    .selectFrom("secrets")
    .select(["name", "hosts", "editor_hosts", "updated_at"])
    .where("workspace_id", "=", caller.workspaceId)
    .where("name", ">", cursor)
    .orderBy("name")
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    ({ name }) => name,
    ({ name, hosts, editor_hosts, updated_at }) => ({
      name,
      hosts: JSON.parse(hosts),
      editor_hosts: editor_hosts ? JSON.parse(editor_hosts) : undefined,
      tools: namesOf(usersOf(name, tools.values())),
      updated_at: new Date(updated_at).toISOString(),
    }),
  );
}

export function usersOf(secret: string, tools: Iterable<Tool>): Tool[] {
  return [...tools].filter(({ placeholders }) => placeholders.some(({ name }) => name === `secret.${secret}`));
}

export function namesOf(tools: Tool[]): string[] {
  return tools.map(({ definition }) => definition.name);
}
