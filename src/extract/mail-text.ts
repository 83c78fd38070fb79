import { withoutLegalFooter } from "./legal-footer.js";
import { beforeName, withoutSignOff } from "./sign-off.js";

/** Longer lines are prose, so no pattern here ever reads more than this. */
const LONGEST_MARK = 300;

const SIGNATURE = /^--$/;
const SALUTATION = /^(?:[\p{L}\p{M}.&]+ ){0,3}[\p{L}\p{M}]+[,!]$/u;
const ORIGINAL =
  /^-{2,} ?(?:original message|ursprüngliche nachricht|mensaje original|message d'origine|mensagem original|оригінальне повідомлення) ?-{2,}$/i;
/** Such as "____" or "---- Messaggio originale ----". */
const RULE = /^(?:_{8,}|-{3,}.{0,60}-{3,})$/;
const FIELD = /^\*?[\p{L}\p{M}][\p{L}\p{M}\s.'-]{0,24}[:：]/u;
const MAILBOX = /[<[](?:mailto:)?\s*[^\s<>@]+@/;
const SUBJECT = /^\*?(?:subject|betreff|asunto|objet|assunto|тема)\s?:|[:：]\*?\s*(?:re|aw|sv|r|回复|答复)\s?[:：]/i;
const DAY = /\p{Nd}{4}|\p{Nd}[./-]\p{Nd}{1,2}[./-]\p{Nd}/u;
const TIME = /\p{Nd}[:.h]\p{Nd}{2}(?![.\p{Nd}])/u;
const WROTE = /wrote|schrieb|escribió|a écrit|escreveu|пише|написа|लिखा|@/i;
const OPENS_INTRODUCTION = /^(?:On|Am|El|Le|Em) .*\d{4}/;
const DEVICE =
  /^(?:sent from (?:my|yahoo mail for|outlook for|mail for)|get outlook for|von meinem|enviado (?:desde mi|do meu)|envoyé de mon|надіслано з(?: мого)?) (?:iphone|ipad|ios|android|galaxy|samsung|windows|phone)(?: gesendet)?\.?(?: ?<\S+>)?$/i;

/**
 * An email without what it quotes, the lines that introduce a quotation, its signature and its legal footer. Answers
 * between or under quotations stay. `sender` is the writer's name, by which a closing is told from one more sentence.
 */
export function newTextOf(email: string, sender = ""): string {
  const lines = email.split(/\r\n?|\n/).map((line) => line.replace(/[\u200E\u200F\u202A-\u202E]/g, "").trim());
  const own: string[] = [];
  let inSignature = false;
  for (const [index, line] of lines.entries()) {
    if (matches(line, ORIGINAL)) break;
    if (isHeaderBlock(lines, index) || introducesUnmarkedQuote(lines, index, own)) {
      if (matches(own.findLast(Boolean), RULE)) own.length = own.findLastIndex(Boolean);
      break;
    }
    if (line.startsWith(">")) {
      if (!inSignature && !lines[index - 1]?.startsWith(">")) dropIntroduction(own);
      continue;
    }
    inSignature ||= SIGNATURE.test(line);
    if (!inSignature && !matches(line, DEVICE) && (line || own.at(-1))) own.push(line);
  }
  return withoutSignOff(withoutLegalFooter(own), sender).join("\n").trim();
}

/** The new text without its greeting and any signature. It drops too much for an approval, but not to pick a choice. */
export function shortAnswerOf(email: string, sender = ""): string {
  const [first = "", ...rest] = beforeName(newTextOf(email, sender).split("\n").filter(Boolean), sender);
  return (rest.length > 0 && matches(first, SALUTATION) ? rest : [first, ...rest]).join("\n");
}

function matches(line: string | undefined, mark: RegExp): boolean {
  return line !== undefined && line.length <= LONGEST_MARK && mark.test(line);
}

function isMoment(line: string | undefined): boolean {
  return matches(line, DAY) && matches(line, TIME);
}

/**
 * Outlook marks no quoted line: it repeats the headers in its user's language, and the rest is history. They are a
 * sender, a date with a time, and more fields. A form that somebody filled in has no mailbox first, and no subject.
 */
function isHeaderBlock(lines: string[], index: number): boolean {
  if (!matches(lines[index], FIELD) || isMoment(lines[index])) return false;
  // Some programs put an empty line after each field.
  const isSpaced = matches(lines[index], MAILBOX) && lines[index + 1] === "";
  const next = isSpaced ? lines.slice(index, index + 10).filter(Boolean) : lines.slice(index, index + 7);
  const fields = next.slice(0, next.includes("") ? next.indexOf("") : undefined).filter((line) => matches(line, FIELD));
  if (fields.length < 3) return false;
  const [sender, second] = fields;
  const hasSubject = fields.some((line) => SUBJECT.test(line));
  if (matches(sender, MAILBOX))
    return fields.some((line) => (hasSubject ? matches(line, DAY) : fields.length > 3 && isMoment(line)));
  if (hasSubject) return matches(second, DAY) && !matches(second, /@/) && !matches(lines[index - 1], FIELD);
  return isMoment(second) && fields.length > 3 && matches(lines[index - 1] || lines[index - 2], RULE);
}

/** A date, a time and a mailbox before a colon, above a quotation that has no `>`. */
function introducesUnmarkedQuote(lines: string[], index: number, own: string[]): boolean {
  const line = lines[index];
  if (!matches(line, /[:：]$/) || !matches(line, MAILBOX) || !isMoment(line) || !own.some(Boolean)) return false;
  return !lines
    .slice(index + 1, index + 5)
    .find(Boolean)
    ?.startsWith(">");
}

/** "On 4 Jan 2027, Shop <help@shop.example> wrote:", which a mail program may have wrapped onto a second line. */
function dropIntroduction(own: string[]): void {
  const end = own.findLastIndex(Boolean);
  const [above, last] = [own[end - 1], own[end]];
  const opens = (line?: string): boolean => matches(line, OPENS_INTRODUCTION) || isMoment(line);
  if (!matches(last, /[:：]$/)) return;
  const isWrapped = matches(last, DAY)
    ? !matches(last, /@/) && matches(above, MAILBOX) && matches(above, />$/)
    : opens(above) && (matches(last, WROTE) || matches(above, MAILBOX));
  if (isWrapped) own.length = end - 1;
  else if (opens(last) || (matches(last, WROTE) && matches(last, /\d|@/))) own.length = end;
}
