import { sendMail } from "../mail/send-mail.js";
import { ownersOf } from "../members/owners.js";
import type { Services } from "../services.js";

const RETRY_MS = 60_000;

/** Mails the owners, where there is a mail server. Gives a time to try again only if none was reached, so none is told twice. */
export async function mailTeam(
  services: Services,
  workspaceId: string,
  subject: string,
  text: string,
): Promise<number | undefined> {
  const { store, settings, log } = services;
  const owners = settings.smtpUrl ? await ownersOf(store.db, workspaceId) : [];
  const mails = owners.map((to) => sendMail(services, { to, subject, text: `${text}\n\n${settings.publicUrl}` }));
  const refused = (await Promise.allSettled(mails)).filter((mail) => mail.status === "rejected");
  for (const { reason } of refused) log.warn({ workspaceId, code: reason.code }, "mail to an owner failed");
  return refused.length > 0 && refused.length === owners.length ? store.now() + RETRY_MS : undefined;
}
