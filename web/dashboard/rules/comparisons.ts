/** What stands on a comparison's other side. */
export type Takes = "nothing" | "value" | "values" | "amount" | "count";

export interface ComparisonForm {
  group: string;
  words: string;
  takes: Takes;
  /** The words after the other side. */
  unit?: string;
  /** `present` says that the subject's field is there. It is absent for a subject that is no field. */
  write(subject: string, other: string, present?: string): string;
}

const EMPTY = "[null, '', [], {}]";

const operator = (group: string, words: string, takes: Takes, sign: string): ComparisonForm => ({
  group,
  words,
  takes,
  write: (subject, other) => `${subject} ${sign}${other && ` ${other}`}`,
});

const measure = (group: string, words: string, unit: string, call: string, sign: string): ComparisonForm => ({
  group,
  words,
  unit,
  takes: "count",
  write: (subject, other) => `${call}(${subject}) ${sign}${other}`,
});

/** A date with no offset is read as UTC, and a shop's clock can be this many hours ahead of that. */
const MOST_HOURS_AHEAD = 14;

/** A time that is not in the future, and whose `age` is at most so many days. */
const recent = (words: string, age: (subject: string) => string): ComparisonForm => ({
  group: "Dates",
  words,
  unit: "days",
  takes: "count",
  write: (subject, other) => `hours_since(${subject}) >= -${MOST_HOURS_AHEAD} && ${age(subject)} <= ${other}`,
});

/** All that the builder can say, in the order in which it is offered. */
export const COMPARISONS = {
  is: operator("Any value", "is", "value", "=="),
  isNot: operator("Any value", "is not", "value", "!="),
  oneOf: operator("Any value", "is one of", "values", "in"),
  noneOf: {
    group: "Any value",
    words: "is none of",
    takes: "values",
    write: (subject, list) => `!(${subject} in ${list})`,
  },
  isTrue: operator("Any value", "is true", "nothing", "== true"),
  isFalse: operator("Any value", "is false", "nothing", "== false"),
  empty: {
    group: "Any value",
    words: "is empty",
    takes: "nothing",
    write: (subject, _, present) => `${present ? `!${present} || ` : ""}${subject} in ${EMPTY}`,
  },
  notEmpty: {
    group: "Any value",
    words: "is not empty",
    takes: "nothing",
    write: (subject, _, present) => `${present ? `${present} && ` : ""}!(${subject} in ${EMPTY})`,
  },
  atMost: operator("Numbers and dates", "is at most", "amount", "<="),
  atLeast: operator("Numbers and dates", "is at least", "amount", ">="),
  below: operator("Numbers and dates", "is less than", "amount", "<"),
  above: operator("Numbers and dates", "is more than", "amount", ">"),
  withinWholeDays: recent("is today or in the last", (subject) => `floor(days_since(${subject}))`),
  withinDays: recent("is within the last", (subject) => `days_since(${subject})`),
  mostDaysOld: measure("Dates", "is not older than", "days", "days_since", "<= "),
  mostHoursOld: measure("Dates", "is not older than", "hours", "hours_since", "<= "),
  daysAgo: measure("Dates", "is more than", "days ago", "days_since", "> "),
  daysAhead: measure("Dates", "is at least", "days ahead", "days_since", "<= -"),
  hoursAhead: measure("Dates", "is at least", "hours ahead", "hours_since", "<= -"),
  mostItems: measure("Lists", "has at most", "items", "size", "<= "),
  leastItems: measure("Lists", "has at least", "items", "size", ">= "),
} satisfies Record<string, ComparisonForm>;

export type Comparison = keyof typeof COMPARISONS;

export const formOf = (comparison: Comparison): ComparisonForm => COMPARISONS[comparison];
