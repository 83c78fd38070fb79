import type { ToolEntry } from "../../protocol/history.js";
import { leavesOf } from "../../protocol/json.js";
import { isStopWord } from "../../search/stop-words.js";
import { fold, spellOut } from "../../search/words.js";
import { type Action, brings, isFinal, isOrdinary, isVague } from "./actions.js";
import type { Claim } from "./find.js";
import { tokensOf } from "./grammar.js";
import { actionsOf, dataOf, plainId, recordsNamed, statesIn } from "./results.js";
import type { Story, Write } from "./story.js";

const RECORD_ID = /(?<![\w$€£.,-])(?:(?=[A-Za-z_-]{0,20}\d)[A-Za-z\d][\w-]{3,40}|[A-Z]{6})(?![\w-]|[.,]\d)/g;
const MONEY = /pay|price|amount|total|refund|charge|cost|fee|balance|credit/i;

/** Whether a claim says more than the conversation bears out. */
export function isFalse(claim: Claim, sentence: string, story: Story): boolean {
  if (claim.isHarmless && !namesTool(claim, story)) return false;
  const ids = idsIn(sentence).filter((id) => claim.clause.includes(id));
  return needsProof(claim, ids, story) && !isWritten(claim, ids, story) && !isShown(claim, ids, story);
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

/** The weaker forms mostly describe a record or a rule. They are claims only about what the visitor asked for. */
function needsProof(claim: Claim, ids: string[], story: Story): boolean {
  const { form, action, verb, when, namesRecord } = claim;
  const { open, reads, texts } = story;
  const isWaiting = open.length > 0;
  const isAsked = isAskedFor(claim, story) || (action === "other" && form !== "state" && namesTool(claim, story));
  if (form === "own") return action !== "other" || isAsked || story.isChangeAsked;
  if (form === "closing") return isWaiting;
  if (form === "coming") return isFinal(action) || open.includes(action);
  if (form === "value") return namesGoal(claim, story);
  if (when === "fresh") return action === "other" ? isAsked || story.isChangeAsked : isWaiting || !isVague(action);
  if (when === "earlier" && reads.length > 0 && !isFinal(action)) return false;
  if (isOrdinary(action) && reads.length > 0) {
    if (namesGoal(claim, story)) return true;
    if (form === "done") return isAsked || (story.isChangeAsked && !namesRecord && action !== "pay");
    if (action === "pay" || ids.some((id) => reads.some(({ content }) => content.toLowerCase().includes(id))))
      return false;
    return action === "confirm" ? open.includes("book") : form === "bare" ? isWaiting : open.includes(action);
  }
  if (isAsked || isVague(action)) return isAsked;
  if (form !== "done") return isWaiting && !isOrdinary(action) && (action !== "refund" || form === "bare");
  // "Our prices have been changed" may come from a passage.
  return isFinal(action) || isWaiting || !texts.some((text) => text.toLowerCase().includes(stemOf(verb)));
}

function isAskedFor({ action, verb }: Claim, { open, reads, requests, isChangeAsked }: Story): boolean {
  if (action === "other") {
    return requests.some(({ actions, text }) => actions.length > 0 && text.toLowerCase().includes(stemOf(verb)));
  }
  if (isVague(action)) return isChangeAsked;
  const isMeant = (asked: Action): boolean => reads.length === 0 && !isVague(asked) && brings(asked, action);
  return open.some((asked) => asked === action || asked === "any" || isMeant(asked));
}

/** Whether a claim has the new value that the visitor asked for, such as "Friday", and no lookup has it. */
function namesGoal({ form, clause, rest }: Claim, { requests, reads, grammars }: Story): boolean {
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

/** Whether writes of that kind succeeded, on each record that the claim names, and were not asked for again since. */
function isWritten(claim: Claim, ids: string[], story: Story): boolean {
  const fitting = story.writes.filter(
    (write) =>
      isOfKind(write, claim, story) && (claim.when === "earlier" || !isAskedAgain(write, claim.action, ids, story)),
  );
  const written = fitting.map(({ entry }) => `${sentBy(entry)} ${entry?.content}`.toLowerCase());
  const records = fitting.flatMap(({ entry }) => idsIn(sentBy(entry)));
  return fitting.length > 0 && ids.every((id) => !isLike(id, records) || written.some((text) => text.includes(id)));
}

function isOfKind(
  { actions, entry, isRunning, at }: Write,
  { action, isBegun }: Claim,
  { grammars, open, turnAt }: Story,
): boolean {
  if (isRunning) return isBegun;
  if (actions.includes(action) || (action === "change" && at > turnAt && !open.includes(action))) return true;
  const movedNoMoney = action === "refund" && actions.includes("change") && !MONEY.test(JSON.stringify(entry));
  if (!movedNoMoney && actions.some((done) => brings(done, action))) return true;
  const states = entry
    ? [entry.call?.arguments ?? null, dataOf(entry)].flatMap((data) => statesIn(data, grammars))
    : [];
  return actionsOf(states, grammars).includes(action);
}

/** A write does not answer a request that came after it, unless the claim is plainly about the write's own record. */
function isAskedAgain({ actions, entry, at }: Write, action: Action, ids: string[], { requests }: Story): boolean {
  const own = ids.filter((id) => idsIn(sentBy(entry)).includes(id));
  const asksFor = (asked: Action): boolean =>
    asked === action || asked === "any" || (!actions.includes(action) && asked !== "other" && brings(asked, action));
  return requests.some((request) => {
    if (request.at < at || !request.actions.some(asksFor)) return false;
    const asked = idsIn(request.text);
    return !own.some((id) => isLike(id, asked) && !asked.includes(id));
  });
}

/** Whether a team member, or a lookup of the record in question, says that it is so. */
function isShown(claim: Claim, named: string[], story: Story): boolean {
  const { form, action, verb, when } = claim;
  const { reads, requests, open, grammars, teamTexts } = story;
  if (form === "own" || form === "closing" || form === "value") return false;
  if (!isVague(action) && actionsOf(teamTexts.flatMap(tokensOf), grammars).includes(action)) return true;
  if (action === "any" || (isOrdinary(action) && namesGoal(claim, story))) return false;

  const asked = requests.map(({ text }) => idsIn(text)).reverse();
  const records = [named, ...asked]
    .map((ids) => reads.flatMap((entry) => recordsIn(entry, ids)))
    .find(({ length }) => length > 0);
  // That some record was once changed does not show that the change now asked for was made.
  const isThatChange =
    action === "send" ||
    ((isFinal(action) || action === "lock" || action === "unlock") && (records !== undefined || reads.length === 1));
  if (when === "fresh" && open.length > 0 && !isThatChange) return false;
  const states = (records ?? reads.map(dataOf)).flatMap((data) => statesIn(data, grammars));
  if (action === "other") return states.some((word) => word.startsWith(stemOf(verb)));
  const shown = actionsOf(states, grammars);
  // Several languages have one word for giving back goods and money.
  return shown.includes(action) || (action === "return" && !open.includes(action) && shown.includes("refund"));
}

function recordsIn(entry: ToolEntry, ids: string[]): ReturnType<typeof recordsNamed> {
  const wasLookedUp = leavesOf(entry.call?.arguments).some((value) => ids.includes(plainId(String(value))));
  return wasLookedUp ? [dataOf(entry)] : ids.length > 0 ? recordsNamed(dataOf(entry), ids) : [];
}

function sentBy(entry: ToolEntry | undefined): string {
  return leavesOf(entry?.call?.arguments).join(" ");
}

function idsIn(text: string): string[] {
  return (text.match(RECORD_ID) ?? []).map(plainId).filter((id) => !/^\d{4}-\d\d-\d\d|^20\d\d$/.test(id));
}

/** An identifier of another length names another kind of thing: a card's last digits, a flight, a product. */
function isLike(id: string, others: string[]): boolean {
  return others.some(({ length }) => length === id.length);
}

/** Enough of a word to find it in another form, as "gesperrt" in "sperren". */
function stemOf(word: string): string {
  const plain = word.replace(/^ge/, "");
  return plain.slice(0, Math.max(4, plain.length - 3));
}
