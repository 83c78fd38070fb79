import type { Email } from "postal-mime";
import { newTextOf } from "../../extract/mail-text.js";
import type { Attachment } from "../events.js";
import { htmlToText } from "./html-text.js";

const LONGEST_TEXT = 200_000;
const LONGEST_HTML = 2_000_000;
const LONGEST_LINE = 200;
const MOST_FILES = 30;

const REPLY = /^(?:(?:re|aw|sv|antw|відп)(?:\[\d+\])? ?: ?)+/i;
const FORWARD = /^(?:fwd?|wg|tr|rv|enc) ?:/i;

export function oneLine(text = ""): string {
  return text
    .slice(0, LONGEST_LINE)
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

export function topicOf({ subject }: Partial<Email>): string {
  return oneLine(subject).replace(REPLY, "");
}

/** What the sender wrote, and their files. Whenever that may not be all of it, the mail itself is kept as a file. */
export async function contentOf(
  mail: Partial<Email>,
  raw: Buffer,
  sender: string,
): Promise<{ text: string; attachments: Attachment[] }> {
  const { attachments: files = [], html = "", inReplyTo, references } = mail;
  const whole = mail.text?.trim() || (await htmlToText(html.slice(0, LONGEST_HTML)).catch(() => ""));
  const body = whole
    .slice(0, LONGEST_TEXT)
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\u200B\uFEFF]/gu, "");
  const subject = oneLine(mail.subject);
  // What somebody forwards is what they want read.
  const isForward = FORWARD.test(subject);
  const written = isForward ? body : newTextOf(body, sender);
  const opensThread = !inReplyTo && !references;
  const text = [opensThread && !written.startsWith(subject) ? topicOf(mail) : "", written].filter(Boolean).join("\n\n");

  const isUnread = !mail.from || (written === "" && (files.length === 0 || body !== ""));
  const isCut = (whole.length > LONGEST_TEXT && written.length > LONGEST_TEXT / 2) || files.length > MOST_FILES;
  const attachments = files
    .slice(0, MOST_FILES)
    .map(({ filename, mimeType, content }) => fileOf(oneLine(filename || mimeType) || "File", content));
  return { text, attachments: isUnread || isCut ? [...attachments, fileOf("original.eml", raw)] : attachments };
}

function fileOf(name: string, content: ArrayBuffer | Uint8Array | string): Attachment {
  return { name, bytes: Buffer.isBuffer(content) ? content : Buffer.from(content as ArrayBuffer) };
}
