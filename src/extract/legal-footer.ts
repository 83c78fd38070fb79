const MOST_LINES = 30;
const LONGEST_FOOTER = 3000;

const HEADING =
  /^[\s*_=-]{0,80}(?:(?:confidentiality|legal|privacy|important) (?:notice|note|statement|warning)|(?:e-?mail )?disclaimer|confidential)\b/i;
const OPENING =
  /^(?:(?:this|the (?:information|contents?) (?:contained |transmitted )?(?:in|of) this) (?:e-?mail|message|communication|transmission)|if you (?:are not the intended|(?:have )?received this)|diese (?:e-?mail|nachricht)|ce (?:message|courriel)|est[ea] (?:mensa[jg]em?|correo|e-?mail))\b/i;
const SECRECY = /confiden[tc]i[ae]l|privileged|prohibited|vertraulich|notify the sender/i;
const WRONG_READER =
  /intended (?:solely|only|recipient|for)|in error|by mistake|addressee|irrtümlich|adressat|destinat[aá]/i;
const POSTSCRIPT = /^p\.?s\b/i;
const BLANK_OR_RULE = /^(?:[*_=-]{8,})?$/;

/**
 * Drops the notices of confidentiality that firms put under their mail, and the rules around them. What is left may
 * count as an approval, so a notice has to end the mail, open as one does, and speak of secrecy and the wrong reader.
 */
export function withoutLegalFooter(lines: string[]): string[] {
  let end = lines.length;
  let paragraph: string[] = [];
  for (let index = end - 1; index > 0 && index >= lines.length - MOST_LINES; index--) {
    const line = lines[index] ?? "";
    if (BLANK_OR_RULE.test(line) && paragraph.length === 0) end = index;
    else if (line === "" || POSTSCRIPT.test(line)) break;
    else paragraph.unshift(line);
    if (isNotice(paragraph.join(" ")) || (end < lines.length && paragraph.length === 1 && isHeading(line))) {
      end = index;
      paragraph = [];
    }
  }
  return lines.slice(0, end);
}

function isNotice(text: string): boolean {
  const opens = text.length <= LONGEST_FOOTER && (HEADING.test(text) || OPENING.test(text));
  return opens && SECRECY.test(text) && WRONG_READER.test(text);
}

function isHeading(line: string): boolean {
  return HEADING.test(line) && /^[\s:*_=-]*$/.test(line.replace(HEADING, ""));
}
