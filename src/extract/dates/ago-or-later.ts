import type { Parser, ParsingComponents } from "chrono-node";

const UNITS = { min: "minute", h: "hour", d: "day", w: "week", mon: "month", y: "year" };
const VAGUE = { "half an?": 0.5, "(?:a )?few": 3, several: 7, "an?|the": 1 };
const COUNT = String.raw`\d{1,4}(?:\.\d)? ?|(?:${Object.keys(VAGUE).join("|")}) `;
const LENGTH = `(${COUNT})(min(?:ute)?s?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:(?:ee)?ks?)?|months?|y(?:ea)?rs?)`;
/** "2 days before Friday" is left to `shifted`. */
const WEEKDAY = "(?<=before|after) (?:this |next |last )?(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const PATTERN = new RegExp(
  String.raw`(?<!for )\b${LENGTH}(?:,? (?:and )?${LENGTH})? (?:(ago|before|earlier)|later|after|from (?:now|today))\b(?!${WEEKDAY})`,
  "i",
);

/**
 * "3 days ago" and "2 weeks later". chrono's parsers for these take 100 ms to compile, and on a chain of lengths
 * ("1h 1h 1h…") their time is exponential.
 */
export function agoOrLater(components: typeof ParsingComponents): Parser {
  return {
    pattern: () => PATTERN,
    extract({ reference }, [, count = "", unit = "", secondCount, secondUnit = "", past]): ParsingComponents {
      const sign = past ? -1 : 1;
      return components.createRelativeFromReference(reference, {
        [unitOf(unit)]: sign * countOf(count),
        ...(secondCount && { [unitOf(secondUnit)]: sign * countOf(secondCount) }),
      });
    },
  };
}

function unitOf(word: string): string {
  return Object.entries(UNITS).find(([start]) => word.toLowerCase().startsWith(start))?.[1] ?? word;
}

function countOf(words: string): number {
  return Object.entries(VAGUE).find(([vague]) => new RegExp(vague, "i").test(words))?.[1] ?? Number(words);
}
