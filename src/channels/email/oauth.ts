import { z } from "zod";
import { BASE_HEADERS } from "../../egress/download.js";
import type { OutboundRequest } from "../../egress/flight.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { Link } from "../adapter.js";
import { TIMEOUT_MS } from "./reach.js";
import { type MailServer, type Settings, tokenUrlOf } from "./settings.js";

const MICROSOFT_SCOPE = "https://outlook.office365.com/.default";

const issuedSchema = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().catch(3600),
});
const refusalSchema = z.object({ error: z.string(), error_description: z.string().catch("") });

/** What to check when a mail server refuses a token, since neither provider says why. */
const ADVICE = {
  microsoft: "Check the app's permissions, their admin consent, and that its service principal may use this mailbox.",
  google: "Check that the refresh token is this mailbox's, with the scope https://mail.google.com/.",
};

/** Runs `attempt`, with an access token if this server takes one. A token that it refuses is not used again. */
export async function signIn<Result>(
  link: Link<Settings>,
  server: MailServer,
  attempt: (token?: string) => Promise<Result>,
): Promise<Result> {
  if (!server.usesOAuth) return attempt();
  const { settings, tokens, webhookUrl } = link;
  const request = tokenRequest(settings);
  const key = JSON.stringify([webhookUrl, request]);
  const token = tokens.get(key) ?? (await tokens.fetch(key, () => issue(link, request)));
  try {
    return await attempt(token);
  } catch (thrown) {
    const error = thrown as Error & { responseText?: string; authenticationFailed?: boolean; code?: string };
    if (!error.authenticationFailed && error.code !== "EAUTH") throw error;
    tokens.drop(key, token);
    const said = (error.responseText ?? error.message).replaceAll(token, "•••");
    const advice = ADVICE[settings.sign_in === "google" ? "google" : "microsoft"];
    throw new Error(`The access token was refused. ${advice} The server said: ${said}`);
  }
}

/** Microsoft gives the app a token of its own. Google gives one for the user who made the refresh token. */
function tokenRequest(settings: Settings): OutboundRequest {
  const { origin, pathname, search } = tokenUrlOf(settings) as URL;
  const grant: Record<string, string> =
    settings.sign_in === "google"
      ? { grant_type: "refresh_token", refresh_token: settings.oauth_refresh_token ?? "" }
      : { grant_type: "client_credentials", scope: MICROSOFT_SCOPE };
  const client = { client_id: settings.oauth_client_id ?? "", client_secret: settings.oauth_client_secret ?? "" };
  return {
    method: "POST",
    origin,
    path: pathname + search,
    headers: { ...BASE_HEADERS, accept: "application/json", "content-type": "application/x-www-form-urlencoded" },
    body: String(new URLSearchParams({ ...grant, ...client })),
    repeatable: true,
  };
}

async function issue(
  { transport }: Link<Settings>,
  request: OutboundRequest,
): Promise<{ value: string; lifeMs: number }> {
  const { error, response } = await transport.send(request, { timeoutMs: TIMEOUT_MS, maxBytes: 65_536 });
  if (error) throw new Error(`No access token came. ${error.message}`);
  const answer = parseJson(response.body.toString());
  const issued = issuedSchema.safeParse(answer).data;
  if (issued) return { value: issued.access_token, lifeMs: issued.expires_in * 1000 };
  const refusal = refusalSchema.safeParse(answer).data;
  // Microsoft follows the reason with ids and a time, which differ in every answer.
  const why = refusal ? `, ${refusal.error}: ${refusal.error_description.replace(/\s*Trace ID:.*/s, "")}` : ".";
  throw new Error(`No access token came. ${new URL(request.origin).host} answered ${response.status}${why}`);
}
