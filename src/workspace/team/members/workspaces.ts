import { isDeepStrictEqual } from "node:util";
import type { Plan } from "../../../api/plans.js";
import type { WorkspaceChange, WorkspaceView } from "../../../api/workspace.js";
import type { Store } from "../../../store/store.js";
import { recordChange } from "../../audit/changes.js";
import { accountOf, type Caller, operatorIn } from "../../caller.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { changeWorkspace, createWorkspace, readWorkspace, type Workspace } from "../../settings/workspace.js";
import { changeAccess } from "../access/change-access.js";
import { addMember, membershipsOf } from "../accounts/memberships.js";

export function showWorkspace({ id, name, plan, settings }: Workspace): WorkspaceView {
  return { id, name, plan, ...settings };
}

/** It starts on the plan of the one that it is made from, so that making a workspace is no way off a plan. */
export function addWorkspace({ store, settings }: Services, caller: Caller, name: string): Promise<WorkspaceView> {
  const account = accountOf(caller);
  const limit = settings.limits.workspaces_per_account;
  return changeAccess(store, caller, async (tx) => {
    if ((await membershipsOf(tx, account.id)).filter(({ role }) => role === "owner").length >= limit) {
      throw new Problem(403, "workspace_limit", `One account can make up to ${limit} workspaces.`);
    }
    const { plan } = await readWorkspace(tx, caller.workspaceId);
    const id = await createWorkspace(tx, name, store.now(), plan);
    await addMember(tx, id, account, "owner", store.now());
    return showWorkspace(await readWorkspace(tx, id));
  });
}

export function changeSettings(store: Store, caller: Caller, change: WorkspaceChange): Promise<WorkspaceView> {
  return changeAccess(store, caller, async (tx) => {
    const before = await readWorkspace(tx, caller.workspaceId);
    const { name = before.name, ...changed } = change;
    const settings = { ...before.settings, ...changed };
    await tx
      .updateTable("workspaces")
      .set({ name, settings: JSON.stringify(settings) })
      .where("id", "=", before.id)
      .execute();
    const shown = showWorkspace(before);
    const fields = (Object.keys(change) as (keyof WorkspaceChange)[]).filter(
      (field) => !isDeepStrictEqual(change[field], shown[field]),
    );
    if (fields.length > 0) await recordChange(tx, caller, "workspace.changed", fields.join(", "), store.now());
    return showWorkspace({ ...before, name, settings });
  });
}

export function setPlan(store: Store, workspaceId: string, plan: Plan): Promise<void> {
  return changeWorkspace(store, workspaceId, async (tx) => {
    await tx.updateTable("workspaces").set({ plan }).where("id", "=", workspaceId).execute();
    await recordChange(tx, operatorIn(workspaceId), "workspace.plan_changed", plan, store.now());
  });
}
