import type { Card, CardItem } from "../../protocol/card.js";
import { isObject, type Json } from "../../protocol/json.js";
import type { CallFailure, CallResult, CallSuccess } from "../../protocol/result.js";
import type { ToolProfile } from "../../tool/profile.js";
import type { Phrases } from "../phrases/index.js";
import type { TurnFacts } from "../turn-view.js";
import { fieldLine, inline } from "./inline.js";

const MOST_LINES = 12;
const LONGEST_LINE = 400;

/** The line that says whether a write was done. No model has a hand in it. */
export function outcomeLine(action: string, result: CallResult, phrases: Phrases): string {
  if (result.ok) return phrases.done(action);
  if (isInDoubt(result)) return phrases.outcomeUnknown(action);
  if (result.code === "not_found") return `${phrases.nothingFound} ${phrases.cancelled(action)}`;
  return withReason(phrases.notDone(action), accessLine(result, phrases) ?? reasonOf(result, phrases));
}

/** What became of a call that needs a team, where there is one. A turn asks it once, so a second call is put off. */
export type TeamOutcome = "asked" | "put_off";

/** The line for a call that the business's rules stopped. That is no failure, so the owner's message stands as it is. */
export function ruleLine(
  turn: TurnFacts,
  action: string,
  failure: CallFailure,
  team?: TeamOutcome,
): string | undefined {
  const { phrases } = turn;
  const message = inline(failure.reason ?? "");
  switch (failure.code) {
    case "refused_by_rule":
      return message || phrases.notAllowed(action);
    case "rule_undecided":
      return phrases.notChecked(action);
    case "terms_changed":
      return phrases.changed(action);
    case "needs_team":
      if (team === "put_off") return phrases.notDoneYet(action);
      return `${message} ${team ? promising(turn, phrases.withTeam(action)) : phrases.needsPerson(action)}`.trim();
    default:
      return undefined;
  }
}

/** Adds that the team's decision will follow, except in a call: that will have ended by then. */
export function promising({ context, phrases }: TurnFacts, line: string): string {
  return context.channel === "voice" ? line : `${line} ${phrases.willFollowUp}`;
}

/** Whether a write that failed may have been carried out all the same. */
export function isInDoubt({ code, accepted }: CallFailure): boolean {
  return code === "outcome_unknown" || accepted === true;
}

export function failureLine(failure: CallFailure, phrases: Phrases): string {
  const missing = failure.code === "not_found" || failure.status === 404;
  const line = missing ? phrases.nothingFound : phrases.lookupFailed;
  return accessLine(failure, phrases) ?? withReason(line, reasonOf(failure, phrases));
}

function reasonOf({ reason }: CallFailure, phrases: Phrases): string | undefined {
  return reason && phrases.reason(inline(reason));
}

function withReason(line: string, why: string | undefined): string {
  return why ? `${line} ${why}` : line;
}

/** For failures that come from who is asking, which no other attempt can mend. */
export function accessLine({ code }: CallFailure, phrases: Phrases): string | undefined {
  if (code === "other_identity") return phrases.ownAccountOnly;
  return code === "signed_out" ? phrases.signedOut : undefined;
}

/** What there is to say of a result besides its card. Its `response_fields` are listed only when it has no card. */
export function resultText(
  tool: ToolProfile | undefined,
  result: CallSuccess,
  phrases: Phrases,
  showRaw = false,
): string {
  const { card, data } = result;
  const isWrite = tool?.effect === "write";
  if (result.empty) return isWrite ? "" : phrases.nothingFound;
  if (card) return result.truncated ? phrases.partial : "";
  const lines = tool?.responseFields || showRaw ? dataLines(data) : [];
  if (lines.length === 0) return isWrite ? "" : phrases.cannotShow;
  const text = lines.slice(0, MOST_LINES).map(shortened).join("\n");
  return result.truncated || lines.length > MOST_LINES ? `${text}\n\n${phrases.partial}` : text;
}

export function shortened(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;
}

/** One card for the cards of several reads: each is an item, or gives its own items. */
export function listCard(cards: Card[], phrases: Phrases): Card | undefined {
  if (cards.length < 2) return cards[0];
  const items = cards.flatMap(({ title, subtitle, metric, badges = [], link, image, items: own }): CardItem[] => {
    const details = [subtitle, ...badges].filter(Boolean).join(", ");
    const item = { title, ...(details && { subtitle: details }), ...(metric && { value: metric.value }) };
    return own && !details && !metric ? own : [{ ...item, ...(link && { link }), ...(image && { image }) }];
  });
  return {
    title: phrases.results(items.length),
    items,
    ...(cards.some(({ partial }) => partial) && { partial: true }),
  };
}

/** A card in words, for channels that cannot draw one. */
export function cardText({ title, subtitle, metric, badges = [], items = [] }: Card): string {
  const figure = metric && (metric.label ? `${metric.label}: ${metric.value}` : metric.value);
  const details = [figure, ...badges].filter(Boolean).join(", ");
  const itemLine = (item: CardItem): string =>
    `- ${inline([item.title, item.subtitle, item.value, item.badge].filter(Boolean).join(", "))}`;
  return [inline(subtitle ? `${title}: ${subtitle}` : title), inline(details), ...items.map(itemLine)]
    .filter(Boolean)
    .map(shortened)
    .join("\n");
}

function dataLines(data: Json): string[] {
  if (Array.isArray(data)) return data.slice(0, MOST_LINES + 1).map((element) => `- ${inline(withoutBlanks(element))}`);
  if (!isObject(data)) return [inline(data)];
  return Object.entries(data).flatMap(([name, value]) => {
    if (Array.isArray(value) && value.some(isObject)) return dataLines(value);
    return isBlank(value) ? [] : fieldLine(name, value);
  });
}

function withoutBlanks(record: Json): Json {
  return isObject(record) ? Object.fromEntries(Object.entries(record).filter(([, value]) => !isBlank(value))) : record;
}

function isBlank(value: Json): boolean {
  return value === null || inline(value) === "";
}
