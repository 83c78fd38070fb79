// Tells which of several records a message means: "the socks", "my Friday booking", "my latest order".
import { distance } from "fastest-levenshtein";
import { wallClock } from "../extract/dates/calendar.js";
import type { DateSpan } from "../extract/dates.js";
import type { JsonObject } from "../protocol/json.js";
import { stem } from "../search/terms.js";
import { wordsOf } from "../search/words.js";
import { hasTerm, type KnownTool } from "./known-tool.js";
import { isCommonWord } from "./learned/message.js";
import { overlaps, type Reading, type Stretch, type Token } from "./reading.js";
import { fieldsOf, type Row } from "./records.js";
import type { Request } from "./request.js";
import type { Slot } from "./slot.js";
import { ACTION_OF, ANOTHER_ONE, LATEST, NEGATORS, NEXT, RELATIVE } from "./vocabulary.js";

/** What a message says of the record that it means. */
export interface Description {
  request: Request;
  /** The words and dates that may be the record's own. */
  words: Token[];
  dates: DateSpan[];
  /** The words for its kind, and those before them: "order" and "last" in "my last order". */
  nouns: Token[];
  adjectives: Token[];
  /** The stretches that gave other values. */
  used: Stretch[];
  isAnswer: boolean;
}

const DATE = /\d{4}-\d\d-\d\d/;
/** A longer text describes a record, and does not name it. */
const LONGEST_FIELD = 500;
/** How many words before "order" may say which one: "my last delivered order". */
const MOST_ADJECTIVES = 2;

/**
 * In an answer to "Which one?", every word counts. Elsewhere only names do, since "I want it delivered on Friday" does
 * not mean the order that was delivered.
 */
export function describe(
  request: Request,
  tool: KnownTool,
  slot: Slot,
  used: Stretch[],
  isAnswer: boolean,
): Description {
  const { reading } = request;
  const terms = reading.terms(tool.language);
  const isFree = (stretch: Stretch): boolean => !used.some((other) => overlaps(other, stretch));
  const nouns = reading.tokens.filter((_, at) => hasTerm(slot.nouns, terms[at] ?? ""));
  const adjectives = nouns.flatMap((noun) => {
    const before = reading.before(noun, MOST_ADJECTIVES + 1);
    return before.slice(
      0,
      Math.max(
        0,
        before.findIndex(({ minor }) => minor),
      ),
    );
  });
  // In a change, what follows "to" is the new value.
  const verb = reading.tokens.find(
    (token, at) => tool.verbs.has(terms[at] ?? "") || ACTION_OF.get(token.folded) === "change",
  );
  const to = reading.tokens.find(({ folded, start }) => verb && start > verb.start && folded === "to");
  const isBefore = ({ start }: Stretch): boolean => !to || !tool.actions.has("change") || start < to.start;
  const words = reading.tokens.filter((token, at) => {
    const isName = reading.things.includes(token) || !isCommonWord(token.folded) || adjectives.includes(token);
    const isToolWord = nouns.includes(token) || (hasTerm(tool.subject, terms[at] ?? "") && !isAnswer);
    const counts = /^\d{1,2}$/.test(token.folded) && !reading.things.includes(token);
    return !token.minor && (isName || isAnswer) && !isToolWord && !counts && isFree(token) && isBefore(token);
  });
  const dates = reading.dates.filter((date) => isFree(date) && isBefore(date));
  return { request, words, dates, nouns, adjectives, used, isAnswer };
}

/** The words of a record's values, for `holds`. "30 GB" also gives "30gb". */
export function termsOfRecord(record: JsonObject, { language }: Reading): Set<string> {
  const values = fieldsOf(record).map(({ value }) => value.slice(0, LONGEST_FIELD));
  return new Set(
    wordsOf(values.join(" ")).flatMap(({ folded }, at, all) => [
      folded,
      stem(folded, language),
      stem(folded, "en"),
      ...(/^\d+$/.test(folded) ? [folded + all[at + 1]?.folded] : []),
    ]),
  );
}

/** Whether some terms hold a word, allowing for its ending and for a slip in a long one. */
export function holds(terms: Set<string>, { folded }: Token, { language }: Reading): boolean {
  if (terms.has(folded) || terms.has(stem(folded, language)) || terms.has(stem(folded, "en"))) return true;
  return (
    /^\D{6,}$/.test(folded) &&
    !isCommonWord(folded) &&
    [...terms].some((term) => distance(term, folded) <= (folded.length > 8 ? 2 : 1))
  );
}

/** The rows that fit a description best. Nothing if it speaks of a record that is not among them, or excludes one. */
export function rowsMeant(rows: Row[], description: Description, isNewestFirst: boolean): Row[] | undefined {
  const { words, dates } = description;
  const { reading } = description.request;
  const terms = rows.map(({ record }) => termsOfRecord(record, reading));
  const hits = terms.map((own) => words.filter((word) => holds(own, word, reading)));
  const scores = rows.map(
    ({ record }, at) => (hits[at]?.length ?? 0) + dates.filter((date) => isOn(record, date)).length,
  );
  const best = Math.max(...scores);
  const fitting = rows.filter((_, at) => scores[at] === best);
  const names = words.filter((word) => reading.things.includes(word));
  if (pointsAway(description, hits.flat()) || (best === 0 && names.length + dates.length > 0)) return undefined;
  // "The jacket, not the socks" and "keep the tent, send back the lamp" name two records.
  const chosen = hits[scores.indexOf(best)] ?? [];
  if (fitting.length === 1 && hits.some((own) => own.some((word) => names.includes(word) && !chosen.includes(word))))
    return rows.filter((_, at) => hits[at]?.length);

  const undated = reading.tokens.filter((token) => !reading.inDate(token)).map(({ folded }) => folded);
  if (best === 0 && ANOTHER_ONE.test(undated.slice(0, 4).join(" "))) return rows.length > 1 ? rows : undefined;
  const today = wallClock(reading.context.now ?? new Date(), reading.context.timeZone).date;
  const dated = byDate(fitting);
  if (NEXT.test(undated.join(" "))) return only(dated?.filter(({ date }) => date.slice(0, 10) >= today)) ?? fitting;
  if (!LATEST.test(undated.join(" "))) return fitting;
  // Of bookings that lie ahead, "the last" may be the last one made.
  if (dated) return (dated.every(({ date }) => date.slice(0, 10) <= today) && only(dated.toReversed())) || fitting;
  return isNewestFirst ? fitting.slice(0, 1) : fitting;
}

/** Whether a message names one record to mean another: "not the socks", "the one before last", "the other order". */
function pointsAway({ request: { reading }, nouns }: Description, hits: Token[]): boolean {
  const ends = reading.tokens.filter(
    (token) => (LATEST.test(token.folded) || NEXT.test(token.folded)) && !reading.inDate(token),
  );
  // The "no" of "no, the socks" denies only what came before.
  const denies = ({ folded, negated }: Token): boolean => negated && NEGATORS.has(folded) && folded !== "no";
  const counts = (token: Token): boolean =>
    RELATIVE.test(token.folded) || reading.numbers.some((number) => number.ordinal && overlaps(number, token));
  // "A new one" is what the visitor wants instead.
  const followsOther = (token: Token): boolean => {
    const [lead, article] = reading.before(token, 2).map(({ folded }) => folded);
    return (nouns.includes(token) || token.folded === "one") && ANOTHER_ONE.test(lead ?? "") && article !== "a";
  };
  return (
    [...hits, ...ends].some((word) => reading.before(word, 2).some(denies)) ||
    ends.some((word) => reading.before(word, 2).some(counts)) ||
    (hits.length > 0 && reading.tokens.some(followsOther))
  );
}

function isOn(record: JsonObject, { dates, period, value }: DateSpan): boolean {
  return fieldsOf(record).some((field) => {
    const date = DATE.exec(field.value)?.[0];
    if (!value.date && value.time) return field.value.includes(value.time);
    return date !== undefined && (dates.includes(date) || (period && period.from <= date && date <= period.to));
  });
}

/** The rows by their first date field, the earliest first. */
function byDate(rows: Row[]): { row: Row; date: string }[] | undefined {
  const isDate = (key: string): boolean => rows.every(({ record }) => String(record[key]).search(DATE) === 0);
  const key = Object.keys(rows[0]?.record ?? {}).find(isDate);
  const dated = rows.map((row) => ({ row, date: String(row.record[key ?? ""]) }));
  return key ? dated.sort((a, b) => a.date.localeCompare(b.date)) : undefined;
}

/** The first of them, with any that have the same date. */
function only(dated: { row: Row; date: string }[] = []): Row[] | undefined {
  return dated.length > 0 ? dated.flatMap(({ row, date }) => (date === dated[0]?.date ? row : [])) : undefined;
}
