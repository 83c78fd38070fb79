import type { ChannelTest } from "../../api/channels.js";
import type { Json } from "../../protocol/json.js";
import type { Link } from "../adapter.js";
import { idAt, listAt, textAt } from "../meta/fields.js";
import { callGraph } from "../meta/graph.js";
import type { WhatsAppSettings } from "./outbound.js";

/** Meta uses the first of these that is set: the number's own callback, its account's, the app's. */
const CALLBACKS = ["phone_number", "whatsapp_business_account", "application"];

/** Proves the token and the id, and that Meta sends the number's messages here. It changes nothing at Meta. */
export async function testAccount(link: Link<WhatsAppSettings>): Promise<ChannelTest> {
  const fields = "display_phone_number,verified_name,health_status,webhook_configuration";
  const { answer, failure } = await callGraph(link, `${link.settings.phone_number_id}?fields=${fields}`);
  const number = textAt(answer, "display_phone_number");
  if (!number) return { ok: false, detail: failure?.error ?? "That is not the id of a WhatsApp phone number." };
  const name = `${textAt(answer, "verified_name") ?? "WhatsApp"}, ${number}`;
  const fault = (await subscriptionFault(link, answer)) ?? callbackFault(link, answer);
  return { ok: !fault, detail: fault ? `The token works for ${name}. ${fault}` : `Connected to ${name}.` };
}

/** The app gets a number's messages only when it is subscribed to the business account that owns the number. */
async function subscriptionFault(link: Link<WhatsAppSettings>, number: Json | undefined): Promise<string | undefined> {
  const entities = listAt(number, "health_status", "entities");
  const [account, app] = ["WABA", "APP"].map((type) =>
    idAt(
      entities.find((entity) => textAt(entity, "entity_type") === type),
      "id",
    ),
  );
  const unchecked = "Whether your app is subscribed to its business account could not be checked";
  if (!account || !app) return `${unchecked}: Meta did not name both.`;
  const { answer, failure } = await callGraph(link, `${account}/subscribed_apps`);
  if (failure) return `${unchecked}. Give the token whatsapp_business_management. ${failure.error}`;
  if (listAt(answer, "data").some((one) => textAt(one, "whatsapp_business_api_data", "id") === app)) return undefined;
  const command = `curl -X POST ${link.settings.api_url}/${account}/subscribed_apps -H "Authorization: Bearer YOUR_TOKEN"`;
  return `No message will arrive until your app is subscribed to its business account. Run: ${command}`;
}

function callbackFault({ webhookUrl }: Link<WhatsAppSettings>, number: Json | undefined): string | undefined {
  const callback = CALLBACKS.map((level) => textAt(number, "webhook_configuration", level)).find(Boolean);
  if (callback?.startsWith(webhookUrl)) return undefined;
  // Only the host is shown, since the rest may be another service's secret.
  const where = callback && URL.canParse(callback) ? `to another address, at ${new URL(callback).host}` : "nowhere yet";
  return `Meta sends its messages ${where}. Give Meta the webhook URL as the callback URL.`;
}
