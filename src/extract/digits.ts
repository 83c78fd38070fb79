const FOREIGN_DIGIT = /[^\P{Nd}0-9\u{10000}-\u{10FFFF}]/gu;
const DIGIT = /\p{Nd}/u;

/** Writes the digits of any script as 0 to 9. Every character keeps its position. */
export function asciiDigits(text: string): string {
  return text.replace(FOREIGN_DIGIT, (digit) => {
    // Unicode lays out each script's digits in order from zero.
    let value = 0;
    while (DIGIT.test(String.fromCharCode(digit.charCodeAt(0) - value - 1))) value++;
    return String(value);
  });
}
