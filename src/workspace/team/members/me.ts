import type { Me } from "../../../api/members.js";
import type { Caller } from "../../caller.js";
import type { Services } from "../../services.js";
import { currentWorkspace } from "../../settings/current.js";
import { membershipsOf } from "../accounts/memberships.js";
import { showWorkspace } from "./workspaces.js";

export async function describeCaller(services: Services, caller: Caller): Promise<Me> {
  const { id, role, account } = caller;
  const workspace = showWorkspace(await currentWorkspace(services, caller.workspaceId));
  const memberships = account
    ? await membershipsOf(services.store.db, account.id)
    : [{ workspaceId: workspace.id, workspaceName: workspace.name, role }];
  return {
    id,
    name: account?.name ?? caller.name,
    email: account?.email ?? null,
    role,
    permissions: [...caller.permissions],
    workspace,
    workspaces: memberships.map((one) => ({ id: one.workspaceId, name: one.workspaceName, role: one.role })),
  };
}
