import { withoutLegalFooter } from "./legal-footer.js";
import { beforeName, withoutSignOff } from "./sign-off.js";

/** Longer lines are prose, so no pattern here ever reads more than this. */
const LONGEST_MARK = 300;

const SIGNATURE = /^--$/;
const SALUTATION = /^(?:[\p{L}\p{M}.&]+ ){0,3}[\p{L}\p{M}]+[,!]$/u;
const ORIGINAL =
  /^-{2,} ?(?:original message|ursprüngliche nachricht|mensaje original|message d'origine|mensagem original|оригінальне повідомлення) ?-{2,}$/i;
const FROM = /^\*?(?:from|von|de|від|प्रेषक) ?:\*? \S/i;
const SENT =
  /^\*?(?:sent|date|gesendet|datum|enviado(?: el)?|enviada(?: em)?|fecha|envoyé|data|надіслано|дата) ?:.*\d{4}/i;
const WROTE = /wrote|schrieb|escribió|a écrit|escreveu|пише|написа|लिखा|@/i;
const OPENS_INTRODUCTION = /^(?:On|Am|El|Le|Em) .*\d{4}|\d{4}.*\d:\d\d/;
const DEVICE =
  /^(?:sent from (?:my|yahoo mail for|outlook for|mail for)|get outlook for|von meinem|enviado (?:desde mi|do meu)|envoyé de mon|надіслано з(?: мого)?) (?:iphone|ipad|ios|android|galaxy|samsung|windows|phone)(?: gesendet)?\.?(?: ?<\S+>)?$/i;

/**
 * An email without what it quotes, the lines that introduce a quotation, its signature and its legal footer. Answers
 * between or under quotations stay. `sender` is the writer's name, by which a closing is told from one more sentence.
 */
export function newTextOf(email: string, sender = ""): string {
  const lines = email.split(/\r\n?|\n/).map((line) => line.trim());
  const own: string[] = [];
  let inSignature = false;
  for (const [index, line] of lines.entries()) {
    if (matches(line, ORIGINAL) || (matches(line, FROM) && isHeaderBlock(lines, index))) break;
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

/** Outlook marks no quoted line: it repeats the headers, and the rest is history. "From: Berlin" alone is not that. */
function isHeaderBlock(lines: string[], index: number): boolean {
  const block = lines.slice(index, index + 5);
  const fields = block.filter((line) => matches(line, /^\*?[\p{L} ]{1,16}:/u));
  const isMail = block.some((line) => matches(line, /@|^\*?(?:subject|betreff|asunto|objet|assunto|тема) ?:/i));
  return isMail && fields.length >= 3 && block.some((line) => matches(line, SENT));
}

/** "On 4 Jan 2027, Shop <help@shop.example> wrote:", which a mail program may have wrapped onto a second line. */
function dropIntroduction(own: string[]): void {
  const end = own.findLastIndex(Boolean);
  const last = own[end];
  if (!matches(last, /:$/) || !(matches(last, WROTE) || matches(last, OPENS_INTRODUCTION))) return;
  const isWrapped = !matches(last, /\d{4}/) && matches(own[end - 1], OPENS_INTRODUCTION);
  if (isWrapped) own.length = end - 1;
  else if (matches(last, /\d|@/)) own.length = end;
}
