import type { Json } from "../../protocol/json.js";
import type { InboundMessage } from "../events.js";
import { pressed } from "../meta/buttons.js";
import { at, idAt, listAt, textAt } from "../meta/fields.js";

type Content = Pick<InboundMessage, "text" | "confirm" | "attachments" | "silent" | "quotes">;

const MEDIA = new Map([
  ["image", "Photo"],
  ["video", "Video"],
  ["audio", "Voice note"],
  ["document", "Document"],
  ["sticker", "Sticker"],
]);

/** What a message holds. A type that is not known here still leaves its mark in the inbox. */
export function contentOf(message: Json): Content {
  const type = idAt(message, "type") ?? "unknown";
  const body = at(message, type);
  const media = MEDIA.get(type);
  if (media) {
    const attachments = [{ name: textAt(body, "filename") ?? media, source: idAt(body, "id") }];
    return { text: textAt(body, "caption"), attachments, silent: type === "sticker" };
  }
  const words = wordsOf(type, body);
  if (words.confirm || words.text?.trim()) return words;
  const asksForAnswer = ["location", "contacts", "order", "unsupported"].includes(type);
  return { attachments: [{ name: describe(type, body) }], silent: !asksForAnswer };
}

function wordsOf(type: string, body: Json | undefined): Content {
  if (type === "text") return { text: textAt(body, "body") };
  if (type === "button") return pressed(textAt(body, "payload"), textAt(body, "text"));
  const reply = at(body, "button_reply") ?? at(body, "list_reply");
  return pressed(textAt(reply, "id"), textAt(reply, "title"));
}

function describe(type: string, body: Json | undefined): string {
  const joined = (values: (string | undefined)[]): string => values.filter(Boolean).join(", ");
  switch (type) {
    case "reaction":
      return `Reaction: ${textAt(body, "emoji") ?? "removed"}`;
    case "location":
      return `Location: ${joined(["name", "address", "latitude", "longitude"].map((field) => textAt(body, field)))}`;
    case "contacts": {
      const phones = (contact: Json): (string | undefined)[] =>
        listAt(contact, "phones").map((one) => textAt(one, "phone"));
      return `Contact: ${joined(listAt(body).flatMap((one) => [textAt(one, "name", "formatted_name"), ...phones(one)]))}`;
    }
    case "system":
      return textAt(body, "body") ?? "A notice from WhatsApp";
    default:
      return `A message of type ${type}`;
  }
}
