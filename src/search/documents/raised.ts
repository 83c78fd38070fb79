// Type that changes what a text means: raised, lowered or struck out.
const plain = "0123456789+-−(),abcdefn";
const raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾˒ᵃᵇᶜᵈᵉᶠⁿ";
const lowered = "₀₁₂₃₄₅₆₇₈₉";

const currency = /\p{Sc}|\b(?:[A-Z]{3}|kr|Fr)\b|zł|Kč/u.source;
const priceBefore = new RegExp(`(?:${currency})\\.? ?\\d(?:[\\d.,']| \\d{3})*$`, "u");
const currencyAfter = new RegExp(`^ ?(?:${currency})`, "u");

/**
 * Raised text, written so that it never runs into the number before it. Two digits after a price are its cents, and
 * a footnote mark or a power gets Unicode's raised characters. `before` and `after` are the text around it.
 */
export function superscript(text: string, before: string, after: string): string {
  const [number] = /\d[\d.,']{0,20}$/.exec(before) ?? [];
  if (number && isCents(text, before, after)) {
    if (/[.,]$/.test(number)) return text;
    if (!/[.,]\d\d?$/.test(number)) return /\.\d{3}$/.test(number) ? `,${text}` : `.${text}`;
  }
  if (/^(?:[-+−(), ]*\d[-+−(), \d]*|[a-fn])$/.test(text))
    return Array.from(text.replaceAll(" ", ""), (mark) => raised[plain.indexOf(mark)]).join("");
  return /^\d/.test(text) ? ` ${text}` : text;
}

/** Whether raised text is the cents of the price before it. */
export function isCents(text: string, before: string, after: string): boolean {
  return /^\d\d$/.test(text) && /\d[.,]?$/.test(before) && (priceBefore.test(before) || currencyAfter.test(after));
}

/** Text that is struck out, such as an old price. Each line is marked, without the spaces around it. */
export function struck(text: string): string {
  return text.replaceAll("~~", "").replace(/^([ \t]*(?:#+ |- )?)(\S(?:.*\S)?)/gm, "$1~~$2~~");
}

/** Makes one of struck-out parts that follow each other. */
export function joinStruck(text: string): string {
  return text.replace(/~~( *)~~/g, "$1");
}

export function subscript(text: string): string {
  return text.replace(/\d/g, (digit) => lowered[Number(digit)] ?? digit);
}
