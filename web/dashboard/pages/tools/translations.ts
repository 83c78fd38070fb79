// A translation's key is the text itself, so it has to follow when that text is edited.
import { useRef } from "react";
import { ownWordsOf } from "../../../../src/protocol/card-fields.js";
import { isSame, isWithin, withValue } from "../../form/paths.js";
import type { FormState } from "../../form/use-form.js";
import { type Draft, rowsOf, titleOf } from "./draft.js";

export interface VisitorText {
  text: string;
  /** What it is, for the owner. */
  kind: string;
  /** Tells it from the others while its words change. */
  place: string;
}

/** The texts that a visitor may see, in the order of the form. */
export function textsOf(tool: Draft): VisitorText[] {
  const one = (kind: string, text: unknown, place = kind): VisitorText[] =>
    typeof text === "string" && text ? [{ text, kind, place }] : [];
  const membersOf = (members: unknown): unknown[] => (Array.isArray(members) ? members : []);
  return [
    ...one("Label", titleOf(tool)),
    ...one("Question", tool.confirm_text),
    ...rowsOf(tool).flatMap(({ name, enum: members, items }, row) => [
      ...one("Parameter", name, `parameter ${row}`),
      ...membersOf(members ?? items?.enum).flatMap((member, at) =>
        one(`Value of ${name}`, member, `value ${row} ${at}`),
      ),
    ]),
    ...(tool.rules ?? []).flatMap(({ message }, at) => one(`Rule ${at + 1}`, message)),
    ...(tool.confirm_details ?? []).flatMap(({ label }, at) => one(`Detail ${at + 1}`, label)),
    ...ownWordsOf(tool.card).flatMap(([place, words]) => one("Card", words, `card ${place}`)),
  ];
}

export function withTranslation(
  { translations }: Draft,
  language: string,
  text: string,
  words: string,
): Draft["translations"] {
  const texts = Object.entries({ ...translations?.[language], [text]: words }).filter(([, one]) => one);
  return withoutEmpty({ ...translations, [language]: Object.fromEntries(texts) });
}

function withoutEmpty(translations: NonNullable<Draft["translations"]>): Draft["translations"] {
  const kept = Object.entries(translations).filter(([, texts]) => Object.keys(texts).length > 0);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** `after`, with the translations of each edited text under its new words, and without those of a removed one. */
export function withTranslationsCarried(before: Draft, after: Draft): Draft {
  if (!after.translations) return after;
  const [old, now] = [textsOf(before), textsOf(after)];
  const count = (texts: VisitorText[], text: string): number => texts.filter((one) => one.text === text).length;
  const lost = old.filter(({ text }) => count(now, text) < count(old, text));
  if (lost.length === 0) return after;
  const edits = lost.flatMap(({ text, place }) => {
    const edited = now.find((one) => one.place === place)?.text;
    return edited && count(old, edited) === 0 ? [[text, edited] as const] : [];
  });
  const carried = Object.entries(after.translations).map(([language, texts]) => {
    const entries = Object.entries(texts).flatMap(([key, words]) => [
      ...(count(old, key) > 0 && count(now, key) === 0 ? [] : [[key, words]]),
      ...edits.filter(([text]) => text === key).map(([, edited]) => [edited, words]),
    ]);
    return [language, Object.fromEntries(entries)];
  });
  return withValue(after, "translations", withoutEmpty(Object.fromEntries(carried)));
}

/**
 * The form, with translations that follow every edit. Each keystroke in a field counts from before the first, so a text
 * can be empty, or the same as another, on its way to the new words.
 */
export function useCarriedTranslations(form: FormState<Draft>): FormState<Draft> {
  const typing = useRef<{ path: string; start: Draft; last: Draft }>(undefined);
  return {
    ...form,
    set(path, value): void {
      form.set(path, value);
      const { current } = typing;
      const start = current?.path === path && isSame(current.last, form.values) ? current.start : form.values;
      if (!start.translations || isWithin(path, "translations")) return;
      const edited = withValue({ ...form.values, translations: start.translations }, path, value);
      const last = withTranslationsCarried(start, edited);
      typing.current = { path, start, last };
      form.update((now) => withValue(now, "translations", last.translations));
    },
  };
}
