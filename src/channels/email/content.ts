import type { Email } from "postal-mime";
import { decoderFor } from "../../extract/decode.js";
import { newTextOf } from "../../extract/mail-text.js";
import type { Attachment } from "../events.js";
import { htmlToText } from "./html-text.js";

const LONGEST_TEXT = 200_000;
const LONGEST_HTML = 2_000_000;
const LONGEST_LINE = 200;
const LONGEST_NOTE = 1000;
const MOST_FILES = 30;

const REPLY = /^(?:(?:re|aw|sv|antw|відп)(?:\[\d+\])? ?: ?)+/i;
const FORWARD = /^(?:fwd?|wg|tr|rv|enc) ?:/i;

/** On Node 20 the mail parser reads windows-1252 as Latin-1, which makes control characters of € and ’. */
function redecoded(text: string): string {
  return text.replace(/[\x80-\x9F]+/g, (run) => decoderFor("windows-1252").decode(Buffer.from(run, "latin1")));
}

export function oneLine(text = ""): string {
  return redecoded(text.slice(0, LONGEST_LINE))
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

export function topicOf({ subject }: Partial<Email>): string {
  return oneLine(subject).replace(REPLY, "");
}

/**
 * What the sender wrote, the whole body that it is part of, and their files. Whenever that may not be all of it, the
 * mail itself is kept as a file.
 */
export async function contentOf(
  mail: Partial<Email>,
  raw: Buffer,
  sender: string,
): Promise<{ text: string; body: string; attachments: Attachment[] }> {
  const { attachments: files = [], inReplyTo, references } = mail;
  const whole = await bodyOf(mail);
  const body = redecoded(whole.slice(0, LONGEST_TEXT))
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
  return { text, body, attachments: isUnread || isCut ? [...attachments, fileOf("original.eml", raw)] : attachments };
}

/** The plain part, unless it is missing or is only a note such as "Open this mail as HTML", which the HTML does not have. */
async function bodyOf({ text = "", html = "" }: Partial<Email>): Promise<string> {
  const plain = text.trim();
  if (!html || plain.length > LONGEST_NOTE) return plain;
  const drawn = (await htmlToText(html.slice(0, LONGEST_HTML)).catch(() => "")).trim();
  const words = plain.replace(/\S*(?::\/\/|cid:)\S*/g, "").match(/[\p{L}\p{M}]+/gu) ?? [];
  const drawnWords = new Set(drawn.slice(0, LONGEST_TEXT).match(/[\p{L}\p{M}]+/gu));
  const isNote = plain === "" || words.filter((word) => drawnWords.has(word)).length < words.length / 2;
  return (isNote && drawn) || plain;
}

function fileOf(name: string, content: ArrayBuffer | Uint8Array | string): Attachment {
  return { name, bytes: Buffer.isBuffer(content) ? content : Buffer.from(content as ArrayBuffer) };
}
