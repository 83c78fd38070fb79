interface WholeOptions {
  /** In data, quotes, commas and line ends part two values, so a match never runs across them. */
  data: boolean;
  /** Whether letters that are joined to the front of a number, as in `TKT-55120`, may be left off. */
  dropsLabel?(label: string): boolean;
}

const NOT_ALPHANUMERIC = /[^\p{L}\p{M}\p{N}]/gu;
// Scripts that are written without spaces give no sign of where a word ends.
const WORD_CHARACTER = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}])[\p{L}\p{M}\p{N}]/u;
const JOINER = /[-_\u2010\u2011]/;
const THOUSANDS = /(?<=(?<![\d,])\d{1,2}(?:,\d{3}){0,4}),\d{3}(?!\d)/y;
const LABEL = /(?<![\p{L}\p{N}_-])(\p{L}{1,12})[-_]?$/u;
// Spelled out, because a pattern with Unicode classes takes longer to compile than the whole check may.
const SPOKEN_GAP = "[\\s!-/:-@[-`{-~\\xa0-\\xa9\\xab-\\xb1\\xb7\\xbb\\u2000-\\u206f\\u2212]{0,3}";
const DATA_GAP = "[ #-+\\-./:_\\xa0\\u2010-\\u2015]{0,3}";
const LONGEST_LOOSE = 128;
const SHORT_TEXT = 500;

function lettersAndDigits(text: string): string {
  return text.replace(NOT_ALPHANUMERIC, "");
}

/** As identifiers are compared. */
export function bare(text: string): string {
  return lettersAndDigits(text).toLowerCase();
}

/** A test of whether a text holds all of a value and no more, whatever its case, spaces and punctuation. */
export function wholeMatcher(value: string): (text: string, options: WholeOptions) => boolean {
  const characters = [...lettersAndDigits(value)];
  const lower = value.toLowerCase();
  const patterns = new Map<boolean, RegExp>();
  return (text, options) => {
    if (characters.length === 0) return false;
    const isWhole = (start: number, end: number): boolean =>
      !runsOn(text, end, 1) &&
      (!runsOn(text, start - 1, -1) || hasLabel(text, start, options)) &&
      (options.data || !(groupsThousands(text, start - 1) || groupsThousands(text, end)));
    if (characters.length > LONGEST_LOOSE) {
      const start = text.toLowerCase().indexOf(lower);
      return start >= 0 && isWhole(start, start + lower.length);
    }
    // Compiling a pattern is the dearest step, so it is spared for a value as written, and for one that is plainly absent.
    const start = text.indexOf(value);
    if (start >= 0 && isWhole(start, start + value.length)) return true;
    if (text.length <= SHORT_TEXT && !bare(text).includes(bare(value))) return false;
    const pattern =
      patterns.get(options.data) ?? new RegExp(characters.join(options.data ? DATA_GAP : SPOKEN_GAP), "gi");
    patterns.set(options.data, pattern);
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      if (isWhole(match.index, pattern.lastIndex)) return true;
      pattern.lastIndex = match.index + ((text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1);
    }
    return false;
  };
}

/** Whether the identifier goes on at a position just outside a match: `4821|0`, `HD-220|-XL`, `12|.50`. */
function runsOn(text: string, position: number, step: 1 | -1): boolean {
  const [inner, next, beyond] = [text.charAt(position - step), text.charAt(position), text.charAt(position + step)];
  if (WORD_CHARACTER.test(next)) return true;
  if (JOINER.test(next)) return WORD_CHARACTER.test(beyond);
  return next === "." && /\d/.test(inner) && /\d/.test(beyond);
}

/** The comma of `4,821`. That of `101,102` more likely parts two identifiers. */
function groupsThousands(text: string, position: number): boolean {
  THOUSANDS.lastIndex = position;
  return text[position] === "," && THOUSANDS.test(text);
}

function hasLabel(text: string, start: number, { dropsLabel }: WholeOptions): boolean {
  if (!dropsLabel) return false;
  const label = text.slice(Math.max(0, start - 14), start).match(LABEL)?.[1];
  return label !== undefined && dropsLabel(label);
}
