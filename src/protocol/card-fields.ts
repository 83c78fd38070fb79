/** What fills a place on a card: a path, with or without options, or fixed text. */
export type CardField = string | { path?: string; text?: string; labels?: Record<string, string> };

/** A tool's `card`, whole or not. */
interface CardFields {
  metric?: { value?: CardField; label?: string };
  badges?: CardField[];
  items?: { path?: string };
}

/** The places that a tool's `card` fills, each by its path in the card. */
export function fieldsOf({ metric, badges = [], items, ...head }: CardFields = {}): [string, CardField][] {
  const { path: _, ...ofItems } = items ?? {};
  const under = (prefix: string, fields: object): [string, CardField][] =>
    Object.entries(fields).flatMap(([key, field]) => (field ? [[prefix + key, field]] : []));
  return [
    ...under("", head),
    ...under("metric.", { value: metric?.value }),
    ...under("badges.", badges),
    ...under("items.", ofItems),
  ];
}

/** Fixed text has none. */
export function pathOf(field: CardField): string | undefined {
  return typeof field === "string" ? field : field.path;
}

/** The owner's own words on a card, each by its path in the card. */
export function ownWordsOf(card: CardFields = {}): [string, string][] {
  const words = fieldsOf(card).flatMap(([place, field]): [string, string | undefined][] =>
    typeof field === "string"
      ? []
      : [
          [`${place}.text`, field.text],
          ...Object.entries(field.labels ?? {}).map(([code, label]): [string, string] => [
            `${place}.labels.${code}`,
            label,
          ]),
        ],
  );
  return [...words, ["metric.label", card.metric?.label]].filter((entry): entry is [string, string] =>
    Boolean(entry[1]),
  );
}
