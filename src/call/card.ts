import type { Card, CardItem } from "../protocol/card.js";
import type { Json } from "../protocol/json.js";
import type { CardDefinition, CardValue } from "../tool/definition.js";
import { valueAt } from "../tool/path.js";
import { formatValue, type Reader } from "./card-format.js";

const MAX_ITEMS = 8;
const MAX_BADGES = 4;

/** For a response of which an `owner` rule left only a part. */
export interface Withheld {
  /** All of the response. A card takes nothing from it but a currency's code. */
  whole: Json;
  /** Stands in for a title that lies outside the part. */
  title?: string;
}

/** Maps a response onto a card. There is none unless the title is found. */
export function buildCard(
  definition: CardDefinition,
  response: Json,
  reader: Reader,
  withheld?: Withheld,
): Card | undefined {
  const show = (value: Json | undefined, field: CardValue, scope: Json): string | undefined => {
    if (typeof value === "object" || value === undefined || !String(value).trim()) return undefined;
    const text = String(value);
    if (typeof field === "string" || !field.format) return text;
    const { format, currency = "", decimals } = field;
    const currencies = [valueAt(scope, currency), valueAt(withheld?.whole ?? response, currency), currency];
    return formatValue(text, format, currencies, { ...reader, decimals: { ...reader.decimals, ...decimals } });
  };
  const read = (field: CardValue | undefined, scope: Json = response): string | undefined =>
    field === undefined ? undefined : show(valueAt(scope, pathOf(field)), field, scope);

  const title = read(definition.title) ?? withheld?.title;
  if (title === undefined || typeof valueAt(response, pathOf(definition.title)) === "boolean") return undefined;
  const { metric, badges = [], items } = definition;
  const value = read(metric?.value);
  const shownBadges = badges.flatMap((field) =>
    [valueAt(response, pathOf(field))]
      .flat()
      .slice(0, 100)
      .flatMap((badge) => show(badge, field, response) ?? []),
  );
  const shownItems: CardItem[] = [];
  const list = items && valueAt(response, items.path);
  for (const element of Array.isArray(list) ? list : []) {
    const item = present({
      title: read(items?.title, element),
      subtitle: read(items?.subtitle, element),
      value: read(items?.value, element),
      link: webAddress(read(items?.link, element)),
      image: webAddress(read(items?.image, element)),
    });
    if (Object.keys(item).length > 0 && shownItems.push(item) === MAX_ITEMS) break;
  }
  return present({
    title,
    subtitle: read(definition.subtitle),
    link: webAddress(read(definition.link)),
    image: webAddress(read(definition.image)),
    metric: value === undefined ? undefined : present({ value, label: metric?.label }),
    badges: shownBadges.length > 0 ? shownBadges.slice(0, MAX_BADGES) : undefined,
    items: shownItems.length > 0 ? shownItems : undefined,
  });
}

export function pathOf(field: CardValue): string {
  return typeof field === "string" ? field : field.path;
}

function webAddress(text: string | undefined): string | undefined {
  return text !== undefined && /^https?:\/\//i.test(text) && URL.canParse(text) ? text : undefined;
}

function present<Fields extends object>(fields: Fields): Fields {
  const kept: Partial<Fields> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept as Fields;
}
