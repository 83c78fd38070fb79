import type { SendResult } from "../../../channels/adapter.js";
import { createEmail, type EmailAdapter } from "../../../channels/email/index.js";
import { countUse } from "../../../store/rate-limit.js";
import { MINUTE_MS } from "../../limits.js";
import { perServer } from "../../services.js";

/** The cap ends a loop with a responder that does not mark its mail as automatic. */
export const emailAdapter = perServer(({ store, settings: { limits } }): EmailAdapter => {
  const email = createEmail(limits.mail_bytes);
  const send: EmailAdapter["sending"]["send"] = async (link, route, letter): Promise<SendResult> => {
    // Forged mail has its own count, so that it cannot use up a real sender's.
    const key = store.vault.digest("mail answers", JSON.stringify([link.webhookUrl, route.to, route.verified]));
    const allowance = { key, limit: limits.sender_mails_per_hour, windowMs: 60 * MINUTE_MS };
    if (letter.by === "assistant" && (await countUse(store.db, allowance, store.now())) > 0)
      return { status: "failed", error: "Withheld: this sender has had too many answers in one hour." };
    return email.sending.send(link, route, letter);
  };
  return { ...email, sending: { ...email.sending, send } };
});
