import { z } from "zod";

const host = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  .regex(/^(?:[a-z\d][a-z\d.-]*|\[[\da-f:]+\])?$/, "Write only the host's name, like mail.example.com.")
  .refine((name) => !name.startsWith("[") || URL.canParse(`tls://${name}`), "That is not an IPv6 address.");
const line = z
  .string()
  .trim()
  .max(254)
  .regex(/^\P{Cc}*$/u, "Write this on one line, without control characters.");
const port = z.int().min(1).max(65_535);
const security = z
  .enum(["tls", "starttls", "none"])
  .optional()
  .describe("Left out, `tls` on ports 465 and 993, else `starttls`. `none` needs a host that the operator allows.");
export type MailSecurity = NonNullable<z.output<typeof security>>;

/** All of the email channel's settings but its secrets. */
export const emailFields = {
  address: z
    .string()
    .trim()
    .toLowerCase()
    .max(254)
    .check(z.email())
    .describe("Where people write, and replies come from."),
  aliases: z
    .string()
    .trim()
    .max(2000)
    .refine(
      (list) => list.split(/[\s,]+/).every((one) => !one || z.email().safeParse(one).success),
      "Write email addresses, with commas between them.",
    )
    .default("")
    .describe(
      "Other addresses that lead here, with commas between. Mail that is written to none of them proves nothing.",
    ),
  name: line.default("").describe("Shown beside the address."),
  sign_in: z
    .enum(["password", "microsoft", "google"])
    .optional()
    .describe("`password` when left out. The others sign in with OAuth."),
  oauth_tenant: z
    .string()
    .trim()
    .regex(/^(?:[\w-][\w.-]{0,252})?$/, "Give the directory (tenant) ID, or a domain like example.onmicrosoft.com.")
    .optional()
    .describe("For `microsoft`: the directory (tenant) ID."),
  oauth_client_id: line.optional(),
  oauth_token_url: z
    .string()
    .trim()
    .max(2000)
    .refine((url) => !url || URL.canParse(url), "Write an address like https://login.example.com/token.")
    .optional()
    .describe("The provider's own when blank."),
  smtp_oauth: z.boolean().optional().describe("`false` when another provider sends the replies, with `smtp_password`."),
  smtp_host: host.min(1),
  smtp_port: port.default(587),
  smtp_security: security,
  smtp_user: line.default("").describe("The address when blank. Used only to sign in."),
  imap_host: host.default("").describe("When blank, mail arrives only on the webhook."),
  imap_port: port.default(993),
  imap_security: security,
  imap_user: line.default("").describe("The address when blank."),
  imap_folder: line.default("INBOX"),
  receiving_server: host
    .default("")
    .describe("The name that opens your mail server's `Authentication-Results`, if its DMARC verdict is to count."),
};
