// Moves the day or the time of a request that is already there: "an hour later", "one night longer".
import { addDays, isoTime } from "../../extract/dates/calendar.js";
import { DAY } from "../../extract/lengths.js";
import type { SlotOffer } from "../assign.js";
import { overlaps } from "../reading.js";
import { isMoment, ROLES } from "../slot.js";
import { knownMoment, writtenAs } from "../values/moments.js";
import { CUED } from "../values/offer.js";
import { phrases } from "../vocabulary.js";
import type { Setting } from "./sure.js";

const LATER = phrases("later | push(?: [^ ]+)? back | später | más tarde | plus tard | mais tarde | пізніше | बाद");
const EARLIER = phrases("earlier | sooner | früher | más temprano | plus tôt | mais cedo | раніше | पहले");
const LONGER = phrases("longer | länger");
const SHORTER = phrases("shorter | kürzer");

/** Nothing unless the message has one length of time, one direction, and no date or time of its own. */
export function shiftedOffers({ tool, reading, known, lengths }: Setting): SlotOffer[] {
  const [length, another] = lengths;
  const directions = [LATER, EARLIER, LONGER, SHORTER].filter((words) => words.test(reading.plain));
  const [direction] = directions;
  if (!length || another || directions.length !== 1) return [];
  const rest = reading.tokens.filter((token) => !overlaps(token, length));
  const isHalf = /\bhalf $/i.test(reading.text.slice(0, length.start));
  const saysMore = rest.some(({ folded }) => /^\d|^quarter$/.test(folded) || (folded === "half" && !isHalf));
  const isDenied = reading
    .clauseOf(length)
    .some(
      (token) =>
        token.negated && token.folded !== "no" && token.start < length.start && reading.tokens[0]?.folded !== "no",
    );
  if (
    saysMore ||
    isDenied ||
    reading.dates.some((date) => !overlaps(date, length) && date.period?.from !== date.period?.to)
  )
    return [];
  if (reading.dates.some((date) => !overlaps(date, length) && /\p{L}{5}/u.test(date.text) && date.value.date))
    return [];

  const minutes = length.value * (isHalf ? 0.5 : 1) * (direction === LATER || direction === LONGER ? 1 : -1);
  const movesDays = minutes % DAY === 0;
  const movesEnd = direction === LONGER || direction === SHORTER;
  const slots = tool.slots.filter(
    (slot) =>
      isMoment(slot) &&
      known.has(slot) &&
      slot.kind !== (movesDays ? "time" : "date") &&
      (!movesEnd || slot.roles.includes(ROLES.end)),
  );
  // "Leave a day later" moves one end of a stay, and only the visitor knows which.
  if (slots.length > 1 && rest.some(({ minor, folded }) => !minor && !direction?.test(folded))) return [];
  return slots.flatMap((slot) => {
    const search = { slot, tool, reading, asked: false, known: known.get(slot) };
    const { date, time = "" } = knownMoment(search);
    const total = Number(time.slice(0, 2)) * 60 + Number(time.slice(3)) + minutes;
    const fits = movesDays ? date !== undefined : time !== "" && Number.isInteger(total) && total >= 0 && total < DAY;
    const moved = movesDays
      ? { date: addDays(date ?? "2000-01-01", minutes / DAY) }
      : { time: isoTime(Math.floor(total / 60), total % 60) };
    const value = fits ? writtenAs({ text: "", value: moved }, search) : undefined;
    return value === undefined ? [] : { slot, value, start: 0, end: reading.text.length, score: CUED };
  });
}
