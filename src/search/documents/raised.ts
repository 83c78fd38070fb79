const plain = "0123456789+-−(),abcdefn";
const raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾˒ᵃᵇᶜᵈᵉᶠⁿ";
const lowered = "₀₁₂₃₄₅₆₇₈₉";

const currency = /\p{Sc}|\b(?:[A-Z]{3}|kr|Fr)\b|zł|Kč/u.source;
const priceBefore = new RegExp(`(?:${currency})\\.? ?\\d[\\d.,' ]*$`, "u");
const currencyAfter = new RegExp(`^ ?(?:${currency})`, "u");

/**
 * Raised text, written so that it never runs into the number before it. Two digits after a price are its cents, and
 * a footnote mark or a power gets Unicode's raised characters. `before` and `after` are the text around it.
 */
export function superscript(text: string, before: string, after: string): string {
  const [number] = /\d[\d.,']{0,20}$/.exec(before) ?? [];
  if (number && /^\d\d$/.test(text) && (priceBefore.test(before) || currencyAfter.test(after))) {
    if (/[.,]$/.test(number)) return text;
    if (!/[.,]\d\d?$/.test(number)) return /\.\d{3}$/.test(number) ? `,${text}` : `.${text}`;
  }
  if (/^(?:[-+−(), ]*\d[-+−(), \d]*|[a-fn])$/.test(text))
    return Array.from(text.replaceAll(" ", ""), (mark) => raised[plain.indexOf(mark)]).join("");
  return /^\d/.test(text) ? ` ${text}` : text;
}

export function subscript(text: string): string {
  return text.replace(/\d/g, (digit) => lowered[Number(digit)] ?? digit);
}
