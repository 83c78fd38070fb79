import { createEmail } from "../../../channels/email/index.js";
import { countUse } from "../../../store/rate-limit.js";
import { MINUTE_MS } from "../../limits.js";
import { perServer } from "../../services.js";

/** The cap ends a loop with a responder that does not mark its mail as automatic. */
export const emailAdapter = perServer(({ store, settings: { limits } }) =>
  createEmail({
    maxBytes: limits.mail_bytes,
    async mayAnswer(sender): Promise<boolean> {
      const key = store.vault.digest("mail answers", sender);
      const allowance = { key, limit: limits.sender_mails_per_hour, windowMs: 60 * MINUTE_MS };
      return (await countUse(store.db, allowance, store.now())) === 0;
    },
  }),
);
