import { voicePhrases } from "./phrases.js";
import { issueTicket, type Ticket, type VoiceLink } from "./ticket.js";

export const RELAY_PATH = "/relay";

const RING_SECONDS = "25";

/** Twilio speaks and understands every language that it can tell apart only with these two providers. */
const ANY_LANGUAGE = {
  transcriptionLanguage: "multi",
  transcriptionProvider: "Deepgram",
  ttsLanguage: "multi",
  ttsProvider: "ElevenLabs",
};

export function relayUrl({ webhookUrl }: VoiceLink): string {
  return webhookUrl.replace(/^http/, "ws") + RELAY_PATH;
}

export function respond(...verbs: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>${element("Response", {}, verbs.join(""))}`;
}

export async function connect(link: VoiceLink, ticket: Ticket, failures = 0): Promise<string> {
  const { language, any_language, greeting, voice } = link.settings;
  const relay = {
    url: relayUrl(link),
    welcomeGreeting: ticket.leg === 0 ? (greeting ?? voicePhrases(language).greeting) : undefined,
    language,
    ...(any_language && ANY_LANGUAGE),
    voice,
    dtmfDetection: "true",
    // Only speech is documented to be reported as an interruption, so a key must not cut a summary short.
    interruptible: "speech",
    reportInputDuringAgentSpeech: "any",
    events: "speaker-events tokens-played",
  };
  const parameter = element("Parameter", { name: "ticket", value: await issueTicket(link, ticket) });
  const action = callback(link, "/after", ticket, failures);
  return element("Connect", { action }, element("ConversationRelay", relay, parameter));
}

export function dial(link: VoiceLink, ticket: Ticket, number: string): string {
  const attributes = { action: callback(link, "/dialled", ticket, 0), timeout: RING_SECONDS };
  return element("Dial", attributes, element("Number", {}, escaped(number)));
}

export function apologize({ settings }: VoiceLink): string {
  const { tag, cutOff } = voicePhrases(settings.language);
  return element("Say", { language: tag }, escaped(cutOff));
}

export const HANG_UP = element("Hangup", {});

/** Twilio signs the query too, so it can carry what a later request would not say. */
function callback({ webhookUrl }: VoiceLink, path: string, { leg, attested }: Ticket, failures: number): string {
  return `${webhookUrl}${path}?leg=${leg + 1}&attested=${attested}&failures=${failures}`;
}

function element(name: string, attributes: Record<string, string | undefined>, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escaped(value)}"` : ""));
  return `<${name}${written.join("")}>${content}</${name}>`;
}

function escaped(text: string): string {
  return text.replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
