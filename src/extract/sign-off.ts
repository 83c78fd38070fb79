const MOST_LINES = 10;
const LONGEST_LINE = 80;

const CLOSING =
  /^(?:(?:best|kind|warm) (?:regards|wishes)|regards|best|cheers|sincerely|yours(?: sincerely| faithfully)?|(?:many )?thanks|thank you|(?:mit freundlichen|viele|beste|liebe) gr(?:ü|ue)(?:ß|ss)en?|danke|saludos|un saludo|atentamente|gracias|(?:bien )?cordialement|merci|atenciosamente|cumprimentos|obrigad[oa]|з повагою|дякую|धन्यवाद|सादर)[,.!]?$/i;
const CONTACT =
  /^(?:[\p{L}.]{1,9}: ?)?(?:\+[\d ()./-]{7,}|\S+@\S+|(?:https?:\/\/|www\.)\S+)$|^(?:t|m|tel|phone|mobile|fax)\.?:? [\d ()./-]{7,}$/iu;
/** A job or a firm: "Head of Sales", "Acme Ltd." */
const TITLE = /^(?:(?:\p{Lu}[\p{L}.'’-]*|of|and|at|&|\||de),?(?: |$))+$/u;
const OBJECTION = /^(?:but|not?|only|except|p\.?s|aber|nur|pero|mais|mas)\b/i;

/**
 * Drops "Regards, Ada" and the contact lines under it. It has to be the sender's own name, with nothing after it that
 * could be more of the message, since what is left may count as an approval.
 */
export function withoutSignOff(lines: string[], sender: string): string[] {
  let start = lines.length;
  for (let index = lines.length - 1; index > 0 && index >= lines.length - MOST_LINES; index--) {
    const line = lines[index] ?? "";
    if (line.length > LONGEST_LINE || OBJECTION.test(line)) break;
    if (isNameOf(sender, line) || (CLOSING.test(line) && !lines.slice(index + 1, start).some(Boolean))) start = index;
    else if (line && (start < lines.length || !(CONTACT.test(line) || TITLE.test(line)))) break;
  }
  const kept = lines.slice(0, start);
  // After "Send it to:", a name and an address are the message.
  return kept.findLast(Boolean)?.endsWith(":") ? lines : kept;
}

/** Drops all from the sender's name on, such as a postal address, unless a question or a postscript is among it. */
export function beforeName(lines: string[], sender: string): string[] {
  const start = lines.slice(0, MOST_LINES).findIndex((line, index) => index > 0 && isNameOf(sender, line));
  const saysMore = lines.slice(start).some((line) => OBJECTION.test(line) || /\?(?!\S)/.test(line));
  return start < 0 || saysMore ? lines : withoutSignOff(lines.slice(0, start + 1), sender);
}

function isNameOf(sender: string, line: string): boolean {
  const [names, words] = [wordsOf(sender), wordsOf(line)];
  return words.length > 0 && !/[\d?]/.test(line) && words.every((word) => names.includes(word));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
}
