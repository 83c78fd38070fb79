import { z } from "zod";
import type { ChannelTest } from "../../api/channels.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { VoiceLink } from "./ticket.js";

const TIMEOUT_MS = 10_000;

const numbersSchema = z.object({
  incoming_phone_numbers: z.array(z.object({ phone_number: z.string(), voice_url: z.string().nullish() })),
});
const errorSchema = z.object({ message: z.string() });

/** Proves the credentials, and finds the numbers whose calls come here. */
export async function testAccount({ settings, transport, webhookUrl }: VoiceLink): Promise<ChannelTest> {
  const { api_url, account_sid, auth_token } = settings;
  if (!webhookUrl.startsWith("https:"))
    return { ok: false, detail: "Twilio opens only encrypted sockets. Give the server a public URL with https." };
  try {
    const url = `${api_url}/2010-04-01/Accounts/${account_sid}/IncomingPhoneNumbers.json?PageSize=1000`;
    const authorization = `Basic ${Buffer.from(`${account_sid}:${auth_token}`).toString("base64")}`;
    const response = await transport.fetch(url, {
      headers: { authorization },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = parseJson(await response.text());
    if (response.status === 401) return { ok: false, detail: "Twilio refused the account SID and auth token." };
    const numbers = numbersSchema.safeParse(body).data?.incoming_phone_numbers;
    if (!numbers) {
      const why = errorSchema.safeParse(body).data?.message ?? "It gave no list of numbers.";
      return { ok: false, detail: `Twilio answered ${response.status}. ${why}` };
    }
    const ours = numbers.filter(({ voice_url }) => voice_url?.startsWith(webhookUrl));
    const listed = ours.map(({ phone_number }) => phone_number).join(", ");
    const unrouted = "The credentials work, but no number of this account has the webhook URL as its voice URL yet.";
    return { ok: true, detail: listed ? `Calls to ${listed} come here.` : unrouted };
  } catch (error) {
    return { ok: false, detail: `Twilio could not be reached. ${(error as Error).message}` };
  }
}
