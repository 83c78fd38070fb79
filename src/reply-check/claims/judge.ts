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
const ISO_DATE = /\b\d{4}-\d\d-\d\d/g;
/** The team as the one who gets a request, in the seven languages. */
const TO_TEAM =
  /(?:^| )(?:to|an|al?|à|ao|para)(?: \S+){0,2} (?:team|[eé]quip[oe]|atendimento)|for (?:review|approval)|zur (?:prüfung|genehmigung)|team (?:has been|was|wurde) |команді|до команди|टीम (?:को|के पास)/;
const MONEY = /pay|price|amount|total|refund|charge|cost|fee|balance|credit/i;

/**
 * - `unproved`: it has no proof, and may need none, because it may describe a record or a rule.
 * - `stale`: it is true of an earlier change, and false if it is meant as the answer to the new request.
 */
export type Verdict = "true" | "false" | "unproved" | "stale";

export function judge(claim: Claim, sentence: string, story: Story): Verdict {
  const ofStop = judgeStop(claim, story);
  if (ofStop) return ofStop;
  const named = idsIn(sentence).filter((id) => claim.clause.includes(id));
  // "Both" stands for the records that the visitor named last.
  const ids = named.length === 0 && claim.saysBoth ? idsIn(story.requests.at(-1)?.message ?? "") : named;
  const fitting = story.writes.filter((write) => isOfKind(write, claim, story));
  const current = fitting.filter((write) => claim.when === "earlier" || !isAskedAgain(write, claim.action, ids, story));
  if (isWritten(claim, ids, current, story)) return "true";
  if (isShown(claim, ids, story)) {
    // A record shows its old payments and changes too.
    const mayBeOld = (claim.action === "pay" || claim.action === "change") && story.open.includes(claim.action);
    return mayBeOld && story.due ? "stale" : "true";
  }
  // After one cancellation, "is cancelled" said of another record is no description.
  const isOfAnother = isFinal(claim.action) && claim.form !== "rule" && ids.length > 0 && current.length > 0;
  if (!isOfAnother && !needsProof(claim, ids, story)) return "unproved";
  return story.due === "asked" && isWritten(claim, ids, fitting, story) ? "stale" : "false";
}

/** "Your refund was declined" and "It has been passed to the team" tell of a call that rules stopped, and of no write. */
function judgeStop({ verb, clause }: Claim, { wentToTeam, wasRefused, grammars }: Story): Verdict | undefined {
  if (!(wentToTeam || wasRefused) || verb === "") return undefined;
  if (grammars.some((grammar) => grammar.has("unsettled", verb) && !grammar.actionOf(verb)))
    return wasRefused ? "unproved" : undefined;
  const passesOn = actionsOf([verb], grammars).some((action) => action === "send" || action === "start");
  return wentToTeam && passesOn && TO_TEAM.test(clause) ? "unproved" : undefined;
}

/** Whether some writes cover each record that the claim names. */
function isWritten(claim: Claim, ids: string[], writes: Write[], story: Story): boolean {
  if (writes.length === 0 || isOnAnotherDay(claim, writes, story)) return false;
  const written = writes.map(({ entry }) => `${sentBy(entry)} ${entry?.content}`.toLowerCase());
  const records = writes.flatMap(({ entry }) => idsIn(sentBy(entry)));
  return ids.every((id) => !isLike(id, records) || written.some((text) => text.includes(id)));
}

/** "Moved to Monday" is false after a move to a Friday. A day that the visitor named passes, since time zones differ. */
function isOnAnotherDay({ clause }: Claim, writes: Write[], { requests, language }: Story): boolean {
  const dates = writes.flatMap(({ entry }) => `${sentBy(entry)} ${entry?.content}`.match(ISO_DATE) ?? []);
  if (dates.length === 0 || writes.some(({ entry }) => !sentBy(entry).match(ISO_DATE))) return false;
  const known = requests.map(({ text }) => text.toLowerCase()).join("\n");
  const named = weekdaysOf(language).flatMap((name, day) => (clause.includes(name) ? { name, day } : []));
  const fits = (name: string, day: number): boolean =>
    known.includes(name) || dates.some((date) => new Date(date).getUTCDay() === day);
  return named.length > 0 && !named.some(({ name, day }) => fits(name, day));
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
    asked === "refund" && action === "refund"
      ? actions.includes("refund")
      : asked === action ||
        asked === "any" ||
        (!actions.includes(action) && asked !== "other" && brings(asked, action));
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

/** The names of the days from Sunday, without the last letter, which some languages inflect. */
function weekdaysOf(language: string): string[] {
  const format = new Intl.DateTimeFormat(language, { weekday: "long", timeZone: "UTC" });
  return Array.from({ length: 7 }, (_, day) =>
    format
      .format(Date.UTC(2023, 0, 1 + day))
      .toLowerCase()
      .slice(0, -1),
  );
}
