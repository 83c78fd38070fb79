import { randomBytes } from "node:crypto";
import type { PasswordChange } from "../../../api/members.js";
import type { Store } from "../../../store/store.js";
import { recordChange } from "../../audit/changes.js";
import { operatorIn } from "../../caller.js";
import { invalid, Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { type Account, accountWith } from "./accounts.js";
import { countGuess } from "./guesses.js";
import { hashPassword } from "./password-hash.js";
import { SESSIONS_TOPIC } from "./sessions.js";

export async function changePassword(
  services: Services,
  account: Account,
  { current_password, password }: PasswordChange,
  address: string,
): Promise<void> {
  const { store } = services;
  const { email } = account;
  await countGuess(services, email, address);
  const holder = await accountWith(store.db, email, await hashPassword(store.db, email, current_password));
  if (holder?.id !== account.id) {
    throw invalid([{ path: "current_password", message: "This is not your password." }], "wrong_password");
  }
  await setPassword(store, account, password, "changed");
}

/** For the operator. Gives the new password. `workspaceId` picks among several accounts with one address. */
export async function resetPassword(store: Store, email: string, workspaceId?: string): Promise<string> {
  const memberships = await store.db
    .selectFrom("accounts as a")
    .innerJoin("members as m", "m.account_id", "a.id")
    .innerJoin("workspaces as w", "w.id", "m.workspace_id")
    .select(["a.id", "a.name", "a.email", "w.id as workspace", "w.name as workspace_name"])
    .where((row) => row.and({ "a.email": email, "w.id": workspaceId }))
    .orderBy("w.id")
    .execute();
  const [account] = memberships;
  if (!account)
    throw new Problem(404, "not_found", `No member${workspaceId ? " there" : ""} has the address ${email}.`);
  if (memberships.some(({ id }) => id !== account.id)) {
    const choices = memberships.map(({ workspace, workspace_name }) => `\n  ${workspace}  ${workspace_name}`).join("");
    throw new Problem(409, "ambiguous", `Several accounts have this address. Choose with --workspace:${choices}`);
  }
  const password = randomBytes(12).toString("hex");
  await setPassword(store, account, password, "reset");
  return password;
}

/** Signs the account out everywhere. */
async function setPassword(store: Store, account: Account, password: string, how: "changed" | "reset"): Promise<void> {
  const { id, email } = account;
  const passwordHash = await hashPassword(store.db, email, password);
  await store.transaction(async (tx) => {
    const holder = await accountWith(tx, email, passwordHash);
    if (holder && holder.id !== id) throw invalid([{ path: "password", message: "Choose another password." }]);
    await tx.updateTable("accounts").set({ password_hash: passwordHash }).where("id", "=", id).execute();
    await tx.deleteFrom("sessions").where("account_id", "=", id).execute();
    await store.feed.publish(tx, SESSIONS_TOPIC);
    const memberships = tx.selectFrom("members").select("workspace_id as workspaceId").where("account_id", "=", id);
    for (const { workspaceId } of await memberships.execute()) {
      const author = how === "reset" ? operatorIn(workspaceId) : { workspaceId, name: email };
      await recordChange(tx, author, `member.password_${how}`, email, store.now());
    }
  });
}
