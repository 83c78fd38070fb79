import { isStopWord } from "../../search/stop-words.js";
import { fold, spellOut } from "../../search/words.js";
import { type Action, brings, isFinal, isOrdinary, isVague } from "./actions.js";
import type { Claim } from "./find.js";
import { tokensOf } from "./grammar.js";
import type { Story } from "./story.js";

/** The weaker forms mostly describe a record or a rule. They are claims only about what the visitor asked for. */
export function needsProof(claim: Claim, ids: string[], story: Story): boolean {
  const { form, action, when } = claim;
  const { open, reads, isChangeAsked } = story;
  if (claim.isHarmless && !namesTool(claim, story)) return false;
  const isWaiting = open.length > 0;
  const isAsked = isAskedFor(claim, story);
  const hasLookup = reads.length > 0;

  // Forms with no verb of their own.
  if (form === "closing") return isWaiting;
  if (form === "coming") return isFinal(action) || open.includes(action);
  if (form === "value") return namesGoal(claim, story);

  // "I have…" and "…now" tell of the assistant's own act.
  if (form === "own" || when === "fresh") {
    if (action === "other") return isAsked || isChangeAsked;
    return form === "own" || isWaiting || !isVague(action);
  }

  // "The refund is paid to your card" is a rule, and "It was moved last week" is history.
  if (form === "rule" && action === "refund") return false;
  if (form === "rule" && (isOrdinary(action) || isVague(action)))
    return namesGoal(claim, story) || (isAsked && !hasLookup);
  if (when === "earlier" && hasLookup && !isFinal(action)) return false;

  if (isOrdinary(action) && hasLookup) return isAboutSomethingNew(claim, ids, story);
  if (isAsked) return true;
  if (action === "other") return form === "done" && ((isChangeAsked && !hasLookup) || namesGoal(claim, story));
  if (form === "done") return isVague(action) ? isWaiting : !isQuoted(claim, story);
  return isWaiting && (form === "bare" || !hasLookup || (action !== "refund" && !isVague(action)));
}

/** "Your order has been placed" tells of a record that was looked up. "Your table has been booked" does not. */
function isAboutSomethingNew(claim: Claim, ids: string[], story: Story): boolean {
  const { form, action, namesRecord } = claim;
  const { open, reads } = story;
  if (namesGoal(claim, story) || (form === "done" && isAskedFor(claim, story))) return true;
  if (action === "pay" || ids.some((id) => reads.some(({ content }) => content.toLowerCase().includes(id))))
    return false;
  if (open.includes(action === "confirm" ? "book" : action)) return true;
  if (form === "bare") return open.length > 0 && action !== "confirm";
  return open.length > 0 && !namesRecord && (form === "done" || action === "book" || action === "confirm");
}

function isAskedFor(claim: Claim, story: Story): boolean {
  const { form, action, verb } = claim;
  const { open, reads, requests, isChangeAsked } = story;
  if (action === "other") {
    if (form !== "state" && form !== "rule" && namesTool(claim, story)) return true;
    return requests.some(({ actions, text }) => actions.length > 0 && text.toLowerCase().includes(stemOf(verb)));
  }
  if (isVague(action)) return isChangeAsked;
  const isMeant = (asked: Action): boolean => reads.length === 0 && !isVague(asked) && brings(asked, action);
  return open.some((asked) => asked === action || asked === "any" || isMeant(asked));
}

/** Whether the verb is a write tool's own. "Checked" is that of `check_in` only when "in" follows it. */
function namesTool({ verb, rest, isHarmless }: Claim, { tools }: Story): boolean {
  const next = rest.split(" ", 2);
  return [...tools.values()].some(({ name, effect }) => {
    const [first = "", ...others] = effect === "write" ? tokensOf(spellOut(name)) : [];
    const isVerb = first.length > 2 && verb.startsWith(first.replace(/[ey]$/, ""));
    return isVerb && (!isHarmless || others.some((word) => next.includes(word)));
  });
}

/** Whether a claim has the new value that the visitor asked for, such as "Friday", and no lookup has it. */
export function namesGoal({ form, clause, rest }: Claim, { requests, reads, grammars }: Story): boolean {
  const asking = requests.filter(({ actions }) => actions.some((action) => !isFinal(action)));
  const isAmong = (words: string, wanted: string[]): boolean =>
    words
      .split(/[ -]/)
      .some(
        (word) =>
          (word.length > 3 || /\d/.test(word)) &&
          wanted.some((goal) => goal === word || (word.length > 5 && stemOf(goal) === stemOf(word))) &&
          !isStopWord(fold(word)) &&
          !grammars.some((grammar) => grammar.actionOf(word) || grammar.has("records", word)) &&
          !reads.some(({ content }) => content.toLowerCase().includes(word)),
      );
  const changing = asking.filter(({ actions }) => actions.some((action) => action !== "other"));
  return (
    isAmong(
      clause,
      (form === "value" ? asking : changing).flatMap(({ goals }) => goals),
    ) ||
    (form === "value" &&
      isAmong(
        rest,
        changing.flatMap(({ text }) => tokensOf(text)),
      ))
  );
}

/** Whether a passage says it too: "All flights on Monday have been cancelled". */
function isQuoted({ clause, rest, verb, action }: Claim, { texts, open }: Story): boolean {
  const through = clause
    .slice(0, clause.length - rest.length)
    .trim()
    .split(" ");
  const words = isFinal(action) || open.length > 0 ? through.slice(-4).join(" ") : stemOf(verb);
  return texts.some((text) => text.toLowerCase().includes(words));
}

/** Enough of a word to find it in another form, as "gesperrt" in "sperren". */
export function stemOf(word: string): string {
  const plain = word.replace(/^ge/, "");
  return plain.slice(0, Math.max(4, plain.length - 3));
}
