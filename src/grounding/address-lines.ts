import { numbersIn } from "./number.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import { withoutOffers } from "./sources.js";

/** Traces the part of a line that is left. */
type TraceRest = (rest: string, scope: Scope) => Traced;

/** The words for a door inside a building. The post treats them alike, and so do people. */
const DOOR = String.raw`\b(?:apartment|apt|flat|room|ste|suite|unit)\b\.?`;
/** `#` names a door only after a street: "77 Oak St #12", but not "order #12". */
const DOOR_SIGN = String.raw`\b\d{1,5}(?: [\w.'-]{1,20}){1,5},? #`;
const DOOR_AT_END = new RegExp(String.raw`(?:${DOOR} ?#?|#)([a-z]?\d{0,5}-?[a-z]?)$`, "i");
const FLOOR = /^(?:(?:floor|fl\.?) (\d{1,3})|(\d{1,3})(?:st|nd|rd|th) (?:floor|fl\.?))$/i;
const ONE_NUMBER = /^(\D*?)\b(\d{1,5}[a-z]?)\b(\D*)$/i;
const NUMBER_WORD = "n[uú]m(?:b|m)?[eé]r|номер|नंबर";

/** A line of an address whose parts were given, though not in this form. */
export function traceAddressLine(value: string, scope: Scope, traceRest: TraceRest): Traced {
  return traceDoor(value, scope, traceRest) ?? traceFloor(value, scope) ?? traceCorrection(value, scope);
}

/** `Unit 12` after "#12" or "flat number 12". The number must have been given as a door's. */
function traceDoor(value: string, scope: Scope, traceRest: TraceRest): Traced {
  const [end = "", door] = DOOR_AT_END.exec(value) ?? [];
  if (!door) return undefined;
  const said = new RegExp(
    String.raw`(?:${DOOR}(?: (?:number|no\.?|is|to|should be)){0,2}:? ?#?|${DOOR_SIGN})${door}(?![\w-])`,
    "i",
  );
  const given = firstSource(visitorsOwn(scope).evidence, ({ text }) => said.test(text));
  const street = value.slice(0, -end.length).replace(/[, ]+$/, "");
  const rest = given && (street === "" ? [] : traceRest(street, scope));
  return given && rest && [...given, ...rest];
}

/** `Floor 3` after "the third floor", and the other way round. */
function traceFloor(value: string, scope: Scope): Traced {
  const floor = Number(FLOOR.exec(value)?.slice(1).find(Boolean));
  if (Number.isNaN(floor)) return undefined;
  return firstSource(visitorsOwn(scope).evidence, (one) =>
    numbersIn(one).some(
      ({ value, start, end }) =>
        value === floor &&
        (/^ floor\b/i.test(one.text.slice(end, end + 7)) ||
          /floor $/i.test(one.text.slice(Math.max(0, start - 6), start))),
    ),
  );
}

/** A line that was given before, with one number that the visitor corrects: "713, not 731", "it is number 713". */
function traceCorrection(value: string, scope: Scope): Traced {
  const [, before = "", number, after = ""] = ONE_NUMBER.exec(value) ?? [];
  if (!number || !/\p{L}{3}/u.test(value)) return undefined;
  // A number before a name starts another address.
  const isGiven = new RegExp(String.raw`(?<![\w.,-])${number}(?![\w-]|[.,]\d| \p{Lu})`, "u");
  const correction = scope.evidence.find(({ source, text }) => source.from === "user" && isGiven.test(text));
  if (!correction) return undefined;
  const [start, end] = [before, after].map((part) => part.replace(/[^\p{L} ]/gu, "."));
  const line = new RegExp(String.raw`(?<![\p{L}\d])${start}(\d{1,5}[a-z]?)${end}(?! ?[\p{L}\d])`, "iu");
  const known = firstSource(withoutOffers(scope.evidence), (one) => {
    const old = one === correction ? undefined : line.exec(one.text)?.[1];
    return old !== undefined && new RegExp(`\\b${old}\\b|${NUMBER_WORD}`, "i").test(correction.text);
  });
  return known && [correction.source, ...known];
}
