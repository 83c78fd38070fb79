import { isStopWord } from "../search/stop-words.js";
import { spellOut, wordsOf } from "../search/words.js";
import { translation } from "../tool/translate.js";
import { traceLegend } from "./legend.js";
import { sameButForEnding } from "./likeness.js";
import { traceNumber } from "./number.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import { wordsSaidIn } from "./short-text.js";
import type { Evidence } from "./sources.js";

const YES_OR_NO = /^(?:yes|no|true|false|on|off)$/i;

/** The member of the parameter's enum that a value is, as the schema writes it. */
export function memberOf(value: string, scope: Scope): string | undefined {
  return membersOf(scope).find((member) => member.toLowerCase() === value.toLowerCase());
}

function membersOf({ schema }: Scope): string[] {
  return (schema.enum ?? [schema.const]).map(String);
}

/** Who chose an enum's member for a write: the visitor said its words, or a result holds it as a value. */
export function traceMember(member: string, scope: Scope): Traced {
  const members = membersOf(scope);
  // One member leaves no choice, and yes or no is a boolean.
  if (members.length === 1 || members.every((one) => YES_OR_NO.test(one))) return [{ from: "schema" }];
  const { translations, language } = scope.context;
  const translated = (one: string): string => translation(translations, one, language) ?? one;
  const asTranslated =
    translated(member) === member ? undefined : traceWords(translated(member), members.map(translated), scope);
  if (asTranslated) return asTranslated;
  if (/^\d+$/.test(member)) return traceNumber(Number(member), visitorsOwn(scope)) ?? traceLegend(member, scope);
  const quoted = JSON.stringify(member);
  const holds = ({ source, text }: Evidence): boolean =>
    source.from === "tool" && [",", "}", "]", "\n"].some((next) => text.includes(quoted + next));
  return traceWords(member, members, scope) ?? traceLegend(member, scope) ?? firstSource(scope.evidence, holds);
}

function traceWords(member: string, members: string[], scope: Scope): Traced {
  const words = wordsOfMember(member);
  const telling = words.some((word) => !isStopWord(word)) ? words.filter((word) => !isStopWord(word)) : words;
  // "Basic economy" does not choose `economy`, nor "received" `not_received`.
  const rivals = members
    .filter((other) => other !== member)
    .map(wordsOfMember)
    .filter((other) => telling.every((word) => other.includes(word)));
  const chooses = (one: Evidence): boolean => {
    const said = [...wordsSaidIn(one)];
    const has = (word: string): boolean => said.some((other) => sameButForEnding(other, word));
    const fit = (all: string[]): number => all.reduce((sum, word) => sum + (has(word) ? 1 : -1), 0);
    return telling.length > 0 && telling.every(has) && rivals.every((rival) => fit(rival) <= fit(words));
  };
  return firstSource(visitorsOwn(scope).evidence, chooses);
}

function wordsOfMember(member: string): string[] {
  return wordsOf(spellOut(member)).map(({ folded }) => folded);
}
