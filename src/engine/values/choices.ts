import type { Json } from "../../protocol/json.js";
import { isStopWord } from "../../search/stop-words.js";
import { stem } from "../../search/terms.js";
import { spellOut, wordSet, wordsOf } from "../../search/words.js";
import { hasTerm } from "../known-tool.js";
import type { Token } from "../reading.js";
import { inOtherLanguages, type Slot } from "../slot.js";
import { ACTION_OF, NEGATORS, YES } from "../vocabulary.js";
import { CUED, cueBefore, type Offer, POSSIBLE, type Search } from "./offer.js";

const SWITCHES = [
  wordSet("off disable deactivate deaktivieren ausschalten desactivar désactiver desativar вимкнути вимкніть बंद"),
  wordSet("on enable activate aktivieren einschalten activar activer ativar увімкнути увімкніть चालू"),
];
/** Parts of a flag's name that say only that it is one. */
const FLAG_WORDS = new Set(["includ", "allow", "enabl", "show", "use", "avail", "add"]);

const members = new WeakMap<Slot, { value: Json; terms: string[] }[]>();

function membersOf(slot: Slot): { value: Json; terms: string[] }[] {
  const known =
    members.get(slot) ??
    (slot.schema.enum ?? [slot.schema.const as Json]).flatMap((value) =>
      [spellOut(String(value)), ...inOtherLanguages(slot.translations, String(value))].map((words) => ({
        value,
        terms: wordsOf(words).map(({ folded }) => stem(folded, slot.language)),
      })),
    );
  members.set(slot, known);
  return known;
}

export function memberOffers(search: Search): Offer[] {
  const { slot, tool, reading, asked } = search;
  const said = reading.terms(slot.language);
  const all = membersOf(slot);
  const offers: Offer[] = [];
  for (const { value, terms } of all) {
    for (const [at, first] of reading.tokens.entries()) {
      if (said[at] !== terms[0] && first.folded !== String(value).toLowerCase()) continue;
      // "Changed my mind" is `changed_mind`.
      const skip = terms.length > 1 && said[at + 1] !== terms[1] && reading.tokens[at + 1]?.minor ? 1 : 0;
      const whole = terms.every((term, i) => i === 0 || said[at + skip + i] === term);
      const last = whole ? reading.tokens[at + skip + terms.length - 1] : first;
      const exact = first.folded === String(value).toLowerCase();
      const onlyOne = all.every((other) => other.value === value || !other.terms.includes(said[at] ?? ""));
      if (!exact && ACTION_OF.has(first.folded) && terms.length === 1) continue;
      if (
        !last ||
        !(whole || exact || (onlyOne && !first.minor && (asked || slot.required) && !tool.terms.has(said[at] ?? "")))
      )
        continue;
      const stretch = { start: first.start, end: last.end };
      if (
        reading.codes.some(
          (code) => code.start <= first.start && last.end <= code.end && code.end - code.start > last.end - first.start,
        )
      )
        continue;
      if (terms.length === 1 && isStopWord(first.folded) && !isMeantAsName(search, first)) continue;
      // A member that is also the tool's own word may be only that: "the status of".
      const doubtful = !slot.required && terms.length === 1 && tool.subject.has(terms[0] ?? "");
      offers.push({
        value,
        ...stretch,
        score: (doubtful ? POSSIBLE : 2.5) + terms.length / 2 + cueBefore(search, stretch),
        guessed: !whole,
      });
    }
  }
  return offers;
}

/** "US" and "the us" are a region, "tell us" is not. */
function isMeantAsName({ reading, asked }: Search, token: Token): boolean {
  const [previous] = reading.before(token, 1);
  const written = reading.text.slice(token.start, token.end);
  const capital = previous !== undefined && written !== written.toLowerCase() && written !== "I";
  const isSwitch = SWITCHES.some((words) => words.has(token.folded)) && /\b(?:turn|switch)\b/.test(reading.plain);
  return (
    capital ||
    isSwitch ||
    previous?.folded === "the" ||
    previous?.folded === "in" ||
    (asked && reading.tokens.length <= 2)
  );
}

/** A boolean, or a choice between "true" and "false". */
export function flagOffers({ slot, tool, reading, asked }: Search): Offer[] {
  const offer = (truth: boolean, first: Token, last: Token, score: number, guessed: boolean): Offer[] => {
    const value = slot.schema.enum?.find((member) => String(member).toLowerCase() === String(truth)) ?? truth;
    return [{ value, start: first.start, end: last.end, score, guessed }];
  };
  const { tokens } = reading;
  const said = reading.terms(slot.language);
  const own = new Set([...slot.nameTerms].filter((term) => !FLAG_WORDS.has(term) && !tool.subject.has(term)));
  const named = tokens.filter((token, i) => !token.coded && hasTerm(own, said[i] ?? ""));
  const [first] = named;
  const switches = tokens.filter(({ folded }) => SWITCHES.some((words) => words.has(folded)));
  const switched =
    switches.find(({ folded }) => folded !== "on") ??
    (/\b(?:turn|switch)\b/.test(reading.plain) ? switches[0] : undefined);
  if (switched && (first || (slot.required && own.size === 0))) {
    return switched.negated ? [] : offer(SWITCHES[1]?.has(switched.folded) ?? false, switched, switched, CUED, true);
  }
  if (first && named.length >= Math.min(own.size, 2)) {
    const denied =
      reading
        .before(first, 3)
        .some(({ folded, clause }) => clause === first.clause && (NEGATORS.has(folded) || folded === "non")) ||
      reading.after(first, 2).some(({ folded }) => folded === "false");
    // "I don't mind whether it has a garage" asks for neither.
    if (first.negated && !denied) return [];
    const last = named.findLast((token) => token.start - first.end < 12) ?? first;
    return offer(!denied, first, last, 3, denied);
  }
  const [opening] = tokens;
  if (!asked || !opening) return [];
  if (YES.test(reading.plain)) return offer(true, opening, opening, POSSIBLE, true);
  return NEGATORS.has(opening.folded) || opening.folded === "nein"
    ? offer(false, opening, opening, POSSIBLE, true)
    : [];
}
