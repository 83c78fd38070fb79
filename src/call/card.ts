import type { Card, CardItem } from "../protocol/card.js";
import { fieldsOf, pathOf } from "../protocol/card-fields.js";
import type { Json } from "../protocol/json.js";
import type { CardDefinition, CardValue } from "../tool/definition.js";
import { valueAt } from "../tool/path.js";
import { type Translations, translation } from "../tool/translate.js";
import { formatValue, type Reader } from "./card-format.js";

const MAX_ITEMS = 8;
const MAX_BADGES = 4;
const PLAIN: Exclude<CardValue, string> = {};

/** For a response of which an `owner` rule left only a part. */
export interface Withheld {
  /** All of the response. A card takes nothing from it but a currency's code. */
  whole: Json;
  /** Stands in for a title that lies outside the part. */
  title?: string;
}

/** Maps a response onto a card. There is none unless the title is found, or under a fixed title, something else. */
export function buildCard(
  definition: CardDefinition,
  response: Json,
  reader: Reader & { translations?: Translations },
  withheld?: Withheld,
): Card | undefined {
  let isFound = false;
  const translated = (text: string): string => translation(reader.translations, text, reader.language) ?? text;
  const worded = (value: Json | undefined, field: CardValue, scope: Json): string | undefined => {
    const { format, currency = "", decimals, labels } = typeof field === "string" ? PLAIN : field;
    const label = labels && labelFor(value, labels);
    if (label !== undefined) return label.trim() ? translated(label) : undefined;
    if (!isShown(value)) return undefined;
    if (!format) return String(value);
    const currencies = [valueAt(scope, currency), valueAt(withheld?.whole ?? response, currency), currency];
    return formatValue(String(value), format, currencies, { ...reader, decimals: { ...reader.decimals, ...decimals } });
  };
  const show = (value: Json | undefined, field: CardValue, scope: Json): string | undefined => {
    const shown = worded(value, field, scope);
    isFound ||= shown !== undefined;
    return shown;
  };
  const read = (field: CardValue | undefined, scope: Json = response): string | undefined => {
    if (typeof field === "object" && field.text !== undefined) return translated(field.text);
    return field && show(valueFor(field, scope), field, scope);
  };

  const title = read(definition.title);
  const coded = valueFor(definition.title, response);
  if (typeof coded === "boolean" && title === String(coded)) return undefined;
  const { metric, badges = [], items } = definition;
  const value = read(metric?.value);
  const shownBadges = badges.flatMap((field) => {
    const list = valueFor(field, response);
    if (!Array.isArray(list)) return read(field) ?? [];
    return list.slice(0, 100).flatMap((badge) => show(badge, field, response) ?? []);
  });
  const shownItems: CardItem[] = [];
  const list = items && valueAt(response, items.path);
  for (const element of Array.isArray(list) ? list : []) {
    const item = present({
      title: read(items?.title, element),
      subtitle: read(items?.subtitle, element),
      value: read(items?.value, element),
      badge: read(items?.badge, element),
      link: webAddress(read(items?.link, element)),
      image: webAddress(read(items?.image, element)),
    });
    if (Object.keys(item).length > 0 && shownItems.push(item) === MAX_ITEMS) break;
  }
  const heading = title ?? (withheld?.title && translated(withheld.title));
  if (heading === undefined) return undefined;
  const card = present({
    title: heading,
    subtitle: read(definition.subtitle),
    link: webAddress(read(definition.link)),
    image: webAddress(read(definition.image)),
    metric: value === undefined ? undefined : present({ value, label: metric?.label && translated(metric.label) }),
    badges: shownBadges.length > 0 ? shownBadges.slice(0, MAX_BADGES) : undefined,
    items: shownItems.length > 0 ? shownItems : undefined,
  });
  // A fixed heading over nothing would pass for an answer.
  const isBare = !isFound && title !== undefined && fieldsOf(definition).some(([, field]) => pathOf(field));
  return isBare ? undefined : card;
}

function valueFor(field: CardValue, scope: Json): Json | undefined {
  const path = pathOf(field);
  return path === undefined ? undefined : valueAt(scope, path);
}

function isShown(value: Json | undefined): boolean {
  return typeof value !== "object" && value !== undefined && String(value).trim() !== "";
}

/** The label for this very value, or else for it in another letter case, or else for any value. */
function labelFor(value: Json | undefined, labels: Record<string, string>): string | undefined {
  if (!isShown(value)) return undefined;
  const code = String(value);
  if (Object.hasOwn(labels, code)) return labels[code];
  return labels[Object.keys(labels).find((key) => key.toLowerCase() === code.toLowerCase()) ?? "*"];
}

function webAddress(text: string | undefined): string | undefined {
  return text !== undefined && /^https?:\/\//i.test(text) && URL.canParse(text) ? text : undefined;
}

function present<Fields extends object>(fields: Fields): Fields {
  const kept: Partial<Fields> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept as Fields;
}
