import { distance } from "fastest-levenshtein";

const LONGEST_WORD = 40;
/** As `steady` leaves them: "-ого", "-ами", "-ах", "-ом", "-ий", a vowel, and Hindi's vowel signs. */
const CASE_ENDING = /(?:ігі|[іая]ми|[аяи]х|ім|ий|[аиіуюяйь]|[\u093e-\u094c]\u0902?)$/;

/** Ukrainian changes a stem's vowel as it inflects: "Львів", "у Львові". */
const steady = (word: string): string => word.replace(/[іїоеє]/g, "і");

/** Whether two folded words differ only in their endings. */
export function sameButForEnding(first: string, second: string): boolean {
  if (first === second) return true;
  const [short = "", long = ""] = [steady(first), steady(second)].sort((a, b) => a.length - b.length);
  if (/\d/.test(first + second)) return false;
  if (long === `${short}s` && short.length >= 3) return true;
  let shared = 0;
  while (shared < short.length && short[shared] === long[shared]) shared++;
  const least = /^[a-z]/.test(short) ? 4 : 3;
  return shared >= least && short.length - shared <= 1 && long.length - shared <= (shared > 4 ? 3 : 2);
}

/** Whether two folded words are forms of one: a plural, or a case ending in Ukrainian or Hindi. */
export function sameButForInflection(first: string, second: string): boolean {
  if (first === second) return true;
  const [short = "", long = ""] = [steady(first), steady(second)].sort((a, b) => a.length - b.length);
  if (short.length < 3 || /\d/.test(first + second)) return false;
  if (/^[a-z]/.test(short)) return long === `${short}s` || long === `${short}es`;
  const stem = (word: string): string => word.replace(CASE_ENDING, "");
  return stem(short).length >= 3 && stem(short) === stem(long);
}

/** Whether the letters of `short` stand in order in `long`, from its first: "tx" in "texas", "blvd" in "boulevard". */
export function abbreviates(short: string, long: string): boolean {
  if (short === "" || short.length >= long.length || short[0] !== long[0]) return false;
  let found = 0;
  for (const letter of long) if (letter === short[found]) found++;
  return found === short.length;
}

/** One wrong, missing or swapped letter; two in a long word. Short words are too near each other for either. */
export function sameButForSlip(first: string, second: string): boolean {
  const length = Math.min(first.length, second.length);
  if (length < 4 || length > LONGEST_WORD || Math.abs(first.length - second.length) > 2) return false;
  if (first[0] !== second[0] || /\d/.test(first + second)) return false;
  const edits = distance(first, second);
  if (edits === 1) return Math.max(first.length, second.length) >= 5;
  return edits === 2 && (length >= 9 || isSwap(first, second));
}

function isSwap(first: string, second: string): boolean {
  const at = [...first].findIndex((letter, i) => letter !== second[i]);
  return second === first.slice(0, at) + first.charAt(at + 1) + first.charAt(at) + first.slice(at + 2);
}
