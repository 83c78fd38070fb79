import { type Grant, permissionsOf } from "../../../api/roles.js";
import type { Tx } from "../../../store/database.js";
import type { Store } from "../../../store/store.js";
import type { Author, Caller } from "../../caller.js";
import { Problem } from "../../problem.js";
import { changeWorkspace } from "../../settings/workspace.js";
import { membershipsOf } from "../accounts/memberships.js";
import { readKeys, showKey } from "./stored-key.js";

/**
 * Changes who may do what. A caller's rights are read again under the workspace's lock: otherwise a request that was
 * opened before they were taken away, and finished after, could win them back.
 */
export function changeAccess<Result>(
  store: Store,
  author: Author | Caller,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> {
  return changeWorkspace(store, author.workspaceId, async (tx) => {
    if ("permissions" in author) {
      const grant = await grantNow(tx, author);
      if (!grant || !author.permissions.every((permission) => permissionsOf(grant).includes(permission))) {
        throw new Problem(403, "forbidden", "Your rights changed while this request was under way.");
      }
    }
    return work(tx);
  });
}

async function grantNow(tx: Tx, { id, account }: Caller): Promise<Grant | undefined> {
  if (account) return (await membershipsOf(tx, account.id)).find(({ memberId }) => memberId === id);
  return (await readKeys(tx, { id }, 1)).map(showKey)[0];
}
