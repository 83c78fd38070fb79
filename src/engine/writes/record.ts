// A write takes a record unasked only if the message can mean no other.
import { nothingAssigned } from "../assign.js";
import type { KnownTool } from "../known-tool.js";
import { type Description, holds, termsOfRecord } from "../pick-record.js";
import type { Token } from "../reading.js";
import type { Row } from "../records.js";
import { ELLIPSIS, LATEST, NEGATORS, NEXT, OWN, SAME_AS_BEFORE, YES } from "../vocabulary.js";
import { unexplainedIn } from "../wording.js";

const POINTERS = [LATEST, NEXT, SAME_AS_BEFORE, YES];

/** Whether a message that fits only this record may still be about something else. */
export function mayMeanAnother(
  { record }: Row,
  description: Description,
  tool: KnownTool,
  isCorrection: boolean,
): boolean {
  const { request, words, dates, isAnswer } = description;
  const { reading, verbs } = request;
  const terms = termsOfRecord(record, reading);
  const hits = words.filter((word) => holds(terms, word, reading));
  const points = ({ folded }: Token): boolean =>
    POINTERS.some((one) => one.test(folded)) || ELLIPSIS.test(`i ${folded}`) || ELLIPSIS.test(`${folded} it`);
  const unexplained = unexplainedIn(request, tool, { ...nothingAssigned(), used: description.used }).filter(
    (word) => !reading.inDate(word) && !points(word) && !NEGATORS.has(word.folded),
  );
  const strays = unexplained.filter((word) => !holds(terms, word, reading));

  // A floor lamp is not the desk lamp.
  const neighbours = hits.flatMap((hit) => [...reading.before(hit, 1), ...reading.after(hit, 1)]);
  if (neighbours.some((word) => strays.includes(word) && reading.things.includes(word))) return true;
  // "Keep the socks" names a record, but does not choose it.
  const [first] = hits;
  if (isAnswer || (isCorrection && first))
    return strays.some(({ clause, start }) => !first || (clause === first.clause && start < first.start));
  if (first || dates.length > 0) return false;
  // "Can I cancel an order after it ships?" is about no order, and neither is "cancel my subscription".
  if (/[?¿]/.test(reading.text) && !OWN.test(reading.plain) && unexplained.length > 0) return true;
  return verbs.some(({ token, action }) => {
    const [article, object] = reading.after(token, 2);
    return tool.actions.has(action) && article?.minor && !points(article) && strays.some((word) => word === object);
  });
}
