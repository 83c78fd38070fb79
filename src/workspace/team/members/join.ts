import type { InvitationPreview, Join } from "../../../api/members.js";
import type { Database, Tx } from "../../../store/database.js";
import type { Store } from "../../../store/store.js";
import type { Tables } from "../../../store/tables/index.js";
import { invalid, Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { changeWorkspace, readWorkspace } from "../../settings/workspace.js";
import { hashToken } from "../../tokens.js";
import { type Account, openAccount } from "../accounts/accounts.js";
import { countGuess } from "../accounts/guesses.js";
import { addMember } from "../accounts/memberships.js";
import { hashNewPassword } from "../accounts/password-hash.js";
import { type NewSession, startSession } from "../accounts/sessions.js";

interface Joiner {
  signedIn?: Account;
  address: string;
}

export async function previewInvitation(
  { db, now }: Store,
  token: string,
  signedIn?: Account,
): Promise<InvitationPreview> {
  const { workspace_id, email, role } = await invitationWith(db, token, now());
  return {
    workspace_name: (await readWorkspace(db, workspace_id)).name,
    email,
    role,
    signed_in: signedIn?.email === email,
  };
}

export async function join(services: Services, request: Join, joiner: Joiner): Promise<NewSession> {
  const { store } = services;
  const { workspace_id: workspaceId, email, role } = await invitationWith(store.db, request.token, store.now());
  const accountIn = await joiningAccount(services, email, request, joiner);
  return changeWorkspace(store, workspaceId, async (tx) => {
    await invitationWith(tx, request.token, store.now());
    const account = await accountIn(tx);
    await addMember(tx, workspaceId, account, role, store.now());
    return { token: await startSession(tx, account.id, store.now()), workspaceId };
  });
}

/** The inviter holds the link too, so it proves nothing about the address: only a session or a password reaches an account. */
async function joiningAccount(
  services: Services,
  email: string,
  { name, password }: Join,
  { signedIn, address }: Joiner,
): Promise<(tx: Tx) => Promise<Account>> {
  if (password === undefined) {
    if (signedIn?.email === email) return async () => signedIn;
    throw invalid([{ path: "password", message: `Give a password, or sign in as ${email} first.` }]);
  }
  await countGuess(services, email, address);
  const password_hash = await hashNewPassword(services.store.db, email, password);
  return (tx) => openAccount(tx, { email, name: name ?? email, password_hash }, services.store.now());
}

async function invitationWith(db: Database, token: string, now: number): Promise<Tables["invitations"]> {
  const invitation = await db
    .selectFrom("invitations")
    .selectAll()
    .where("hash", "=", hashToken(token))
    .where("expires_at", ">", now)
    .executeTakeFirst();
  if (invitation) return invitation;
  throw new Problem(
    404,
    "invalid_link",
    "This invitation is used, withdrawn or out of date. Ask an owner for a new one.",
  );
}
