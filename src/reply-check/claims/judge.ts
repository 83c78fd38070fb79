import type { ToolEntry } from "../../protocol/history.js";
import { leavesOf } from "../../protocol/json.js";
import { type Action, brings, isFinal, isOrdinary, isVague } from "./actions.js";
import type { Claim } from "./find.js";
import { tokensOf } from "./grammar.js";
import { namesGoal, needsProof, stemOf } from "./needs-proof.js";
import { actionsOf, dataOf, plainId, recordsNamed, statesIn } from "./results.js";
import type { Story, Write } from "./story.js";

const RECORD_ID = /(?<![\w$€£.,-])(?:(?=[A-Za-z_-]{0,20}\d)[A-Za-z\d][\w-]{3,40}|[A-Z]{6})(?![\w-]|[.,]\d)/g;
/** A state that others imply. Several languages have one word for giving back goods and money. */
const FOLLOWS: Partial<Record<Action, Action[]>> = {
  refund: ["cancel", "return"],
  return: ["refund"],
  confirm: ["send"],
};
const MONEY = /pay|price|amount|total|refund|charge|cost|fee|balance|credit/i;

/** Whether a claim says more than the conversation bears out. */
export function isFalse(claim: Claim, sentence: string, story: Story): boolean {
  const ids = idsIn(sentence).filter((id) => claim.clause.includes(id));
  return needsProof(claim, ids, story) && !isWritten(claim, ids, story) && !isShown(claim, ids, story);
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
    if (request.at <= at || !request.actions.some(asksFor)) return false;
    const asked = idsIn(request.text);
    return !own.some((id) => isLike(id, asked) && !asked.includes(id));
  });
}

/** Whether a team member, the page, or a lookup of the record in question, says that it is so. */
function isShown(claim: Claim, named: string[], story: Story): boolean {
  const { form, action, verb, when } = claim;
  const { reads, requests, open, grammars, teamTexts } = story;
  if (form === "own" || form === "closing" || form === "value") return false;
  if (!isVague(action) && actionsOf(teamTexts.flatMap(tokensOf), grammars).includes(action)) return true;
  const isOnScreen = (text: string): boolean => [verb, ...named].every((word) => text.toLowerCase().includes(word));
  if (named.length > 0 && story.texts.some(isOnScreen)) return true;
  if (action === "any" || (isOrdinary(action) && namesGoal(claim, story))) return false;

  // A claim of what was asked for is about the record that it was asked for.
  const isAsked = open.some((asked) => !isVague(asked) && brings(asked, action));
  const asked = isAsked && !isOrdinary(action) ? requests.map(({ text }) => idsIn(text)).reverse() : [];
  const records = [named, ...asked]
    .map((ids) => reads.flatMap((entry) => recordsIn(entry, ids)))
    .find((found) => found.some((data) => statesIn(data, grammars).length > 0));
  // That some record was once changed does not show that the change now asked for was made.
  const isThatChange =
    action === "send" ||
    ((isFinal(action) || action === "lock" || action === "unlock") && (records !== undefined || reads.length === 1));
  if (when === "fresh" && open.length > 0 && !isThatChange) return false;
  const states = (records ?? reads.map(dataOf)).flatMap((data) => statesIn(data, grammars));
  if (action === "other") return states.some((word) => word.startsWith(stemOf(verb)));
  const shown = actionsOf(states, grammars);
  return shown.includes(action) || (!open.includes(action) && shown.some((state) => FOLLOWS[action]?.includes(state)));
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
