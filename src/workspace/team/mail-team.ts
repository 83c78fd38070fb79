import { type Permission, ROLE_PERMISSIONS, ROLES } from "../../api/roles.js";
import { sendMail } from "../send-mail.js";
import type { Services } from "../services.js";

const RETRY_MS = 60_000;

/**
 * Mails the members who have the permission to act on it, where there is a mail server. Gives a time to try again only if
 * none was reached, so that none is told twice.
 */
export async function mailTeam(
  services: Services,
  workspaceId: string,
  needs: Permission,
  { subject, text, page = "" }: { subject: string; text: string; page?: string },
): Promise<number | undefined> {
  const { store, settings, log } = services;
  if (!settings.smtpUrl) return undefined;
  const roles = ROLES.filter((role) => ROLE_PERMISSIONS[role].includes(needs));
  const members = await store.db
    .selectFrom("members")
    .innerJoin("accounts", "accounts.id", "members.account_id")
    .select("email")
    .where("workspace_id", "=", workspaceId)
    .where("role", "in", roles)
    .where("suspended", "=", 0)
    .execute();
  const mails = members.map(({ email }) =>
    sendMail(services, { to: email, subject, text: `${text}\n\n${settings.publicUrl}${page}` }),
  );
  const refused = (await Promise.allSettled(mails)).filter((mail) => mail.status === "rejected");
  for (const { reason } of refused) log.warn({ workspaceId, code: reason.code }, "mail to a member failed");
  return refused.length > 0 && refused.length === members.length ? store.now() + RETRY_MS : undefined;
}
