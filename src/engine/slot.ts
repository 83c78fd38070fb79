import { kindOfParameter, type ParameterKind } from "../extract/parameter-kind.js";
import { shapeOf } from "../extract/shape.js";
import type { Json } from "../protocol/json.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import type { Language } from "../search/stop-words.js";
import { termsOf } from "../search/terms.js";
import { fold, spellOut, wordSet } from "../search/words.js";
import type { Translations } from "../tool/translate.js";
import { phrases } from "./vocabulary.js";

/** What part a value plays, told by its parameter's wording and by the words around it in a message. */
export interface Role {
  /** In the parameter's name, or else in the first words of its description. */
  named: RegExp;
  /** Words that come before such a value, and after it. */
  before?: Set<string>;
  after?: Set<string>;
}

export const ROLES = {
  start: {
    named: phrases(
      `from | origin | source | depart[a-z]* | leaving | start[a-z]* | check ?in | pick ?up | since | min | minimum | lowest | earliest`,
    ),
    before: wordSet(
      "from since leaving leave departing depart starting beginning over above least von ab desde depuis з від",
    ),
  },
  end: {
    named: phrases(
      `to | destination | arrival | end | until | check ?out | drop ?off | return | recipient | max | maximum | highest | latest`,
    ),
    before: wordSet(
      "to until till through returning return out under below less within max nach bis unter hasta hacia vers jusqu até para до",
    ),
  },
  place: {
    named: phrases(
      `city | town | location | loc | area | country | address | where | origin | destination | stadt | ort | ciudad | ville | cidade | місто | शहर`,
    ),
    before: wordSet("in near around at visiting from to bei en cerca à près em perto у в біля"),
    after: wordSet("area में"),
  },
  person: {
    named: phrases(
      `^name$ | (?:customer|customers|full|first|last|guest|contact|your) name | recipient | payee | nombre | nom | nome`,
    ),
    before: wordSet("name im am under with heisse llamo nombre appelle nom nome chamo звати नाम"),
  },
  title: {
    named: phrases("[a-z]+ name | title"),
    before: wordSet("at for to with see"),
  },
  quantity: {
    named: phrases("quantity | qty | count | units | how many | anzahl | menge | cantidad | quantité | quantidade"),
  },
  money: {
    named: phrases(
      "amount | price | cost | budget | betrag | preis | importe | precio | montant | prix | valor | preço | сума | ціна",
    ),
    after: wordSet("dollars dollar bucks euros euro pounds usd eur gbp reais грн гривень रुपये"),
  },
  people: {
    named: phrases(
      "people | persons | guests | adults | passengers | travell?ers | party | group | seats | tickets | personen | personas | personnes | pessoas",
    ),
    before: wordSet("for für para pour на"),
    after: wordSet(
      "people person persons guests adults passengers us seat seats ticket tickets personen personas personnes pessoas осіб लोग",
    ),
  },
  limit: {
    named: phrases("limit | (?:max|num|number of) results | per page | page size | top"),
    before: wordSet("last latest first top"),
    after: wordSet("results entries items"),
  },
} satisfies Record<string, Role>;

/** A parameter, as the engine fills it. */
export interface Slot {
  name: string;
  /** Of the items, for a list. */
  schema: JsonSchema;
  kind: ParameterKind | "query";
  list: boolean;
  required: boolean;
  language: Language;
  /** Stems that tell it from the tool's other parameters: from its name, and from its name and description. */
  nameTerms: Set<string>;
  terms: Set<string>;
  /** What it is of: "order" for `order_id`, and for a `number` that is described as "The order number". */
  nouns: Set<string>;
  roles: Role[];
  /** The tool's, in which an enum's members may have been offered. */
  translations: Translations;
}

/** The owner's words for a text in every language. */
export function inOtherLanguages(translations: Translations, text: string): string[] {
  return Object.values(translations).flatMap((texts) => (Object.hasOwn(texts, text) && texts[text]) || []);
}

export type Values = Map<Slot, Json>;

export function isMoment({ kind }: Slot): boolean {
  return kind === "date" || kind === "time" || kind === "date-time";
}

/** Whether a slot's value stands for one record or one person. */
export function namesAThing({ kind }: Slot): boolean {
  return kind === "identifier" || kind === "email" || kind === "phone" || kind === "url";
}

/** Whether a slot takes any words at all. */
export function isProse({ kind }: Slot): boolean {
  return kind === "query" || kind === "free";
}

const QUERY = phrases("q | query | search | keywords? | terms? | suchbegriff | consulta | recherche | busca");
const HOLDS_A_CODE = phrases("digits | code | identifier | id | [a-z]*nummer | número | numéro | código | номер | नंबर");
const HOLDS_A_DATE = phrases("^(?:the )?(?:date|day) | yyyy | datum | fecha | дата | तारीख");
const HOLDS_BOTH = phrases("(?:dd|yyyy) ?t?hh mm | timestamp | date and time");
const HOLDS_A_TIME = phrases("^(?:the )?time | hh mm | uhrzeit | hora | heure");
/** Said of any parameter, so they point at none. */
const GENERIC = new Set(
  termsOf("number num type value flag boolean indicating specified given user customer format example optional id"),
);

function plain(text: string): string {
  return fold(spellOut(text))
    .replace(/[^\p{L}\p{M}\d]+/gu, " ")
    .trim();
}

export function slotsOf(
  properties: Record<string, JsonSchema>,
  required: string[],
  language: Language,
  translations: Translations,
): Slot[] {
  const slots = Object.entries(properties).map(([name, outer]): Slot => {
    const list = kindOfParameter(name, outer) === "array";
    const schema = list ? { description: outer.description, ...outer.items } : outer;
    // What follows the first sentence, or "like", is examples and small print.
    const gist = plain(
      (schema.description ?? "").split(/\. |[,(:] ?(?:like|such as|e\.g|for example|in the format)/, 1)[0] ?? "",
    );
    const spelled = plain(name);
    const read = (text: string): string[] => termsOf(text, language).filter((term) => !GENERIC.has(term));
    const nounsIn = (text: string): string[] => read(text).filter((term) => !/^(?:code|ref|refer|sku|\d+)$/.test(term));
    const roles: Role[] = Object.values(ROLES).filter(
      (role) =>
        role.named.test(spelled) ||
        role.named.test(
          gist
            .split(" ", 3)
            .filter((word) => word !== "to" && word !== "where")
            .join(" "),
        ),
    );
    return {
      name,
      schema,
      kind: kindOf(name, schema, `${gist} ${plain(schema.description ?? "")}`, gist),
      list,
      required: required.includes(name),
      language,
      nameTerms: new Set(read(spelled)),
      terms: new Set(read(`${spelled} ${gist} ${shapeOf(schema).prefixes.join(" ")}`)),
      nouns: new Set(nounsIn(spelled).length > 0 ? nounsIn(spelled) : nounsIn(gist).slice(0, 2)),
      roles,
      translations,
    };
  });
  orderDates(slots);
  return slots.map((slot) => {
    const rivals = slots.filter((other) => other !== slot && other.kind === slot.kind);
    const own = (terms: Set<string>, theirs: "terms" | "nameTerms"): Set<string> =>
      new Set([...terms].filter((term) => !rivals.some((rival) => rival[theirs].has(term))));
    const nameTerms = own(slot.nameTerms, "nameTerms");
    return { ...slot, nameTerms, terms: new Set([...nameTerms, ...own(slot.terms, "terms")]) };
  });
}

/** "Arrival" ends a flight and starts a stay. Of such a pair of dates, the one declared first is the start. */
function orderDates(slots: Slot[]): void {
  const dates = slots.filter(({ kind }) => kind === "date");
  const arrives = ({ name, schema }: Slot): boolean => /arriv/i.test(`${name} ${schema.description}`);
  const [first, second] = dates;
  if (dates.length !== 2 || !first || !second || !arrives(first) || arrives(second)) return;
  first.roles = [ROLES.start];
  second.roles = [ROLES.end];
}

/** A name alone often leaves a parameter as plain text, where its description says more. */
function kindOf(name: string, schema: JsonSchema, description: string, gist: string): Slot["kind"] {
  const kind = kindOfParameter(name, schema);
  const dated = kind === "text" || kind === "date" || kind === "time";
  if (dated && !schema.format && HOLDS_BOTH.test(description)) return "date-time";
  if (kind !== "text" && kind !== "free") return kind;
  if (QUERY.test(plain(name))) return "query";
  if (kind === "free") return kind;
  if (HOLDS_A_DATE.test(description)) return "date";
  if (HOLDS_A_TIME.test(description)) return "time";
  const { examples, pattern } = shapeOf(schema);
  return pattern || HOLDS_A_CODE.test(gist) || examples.some((example) => /^\p{Lu}/u.test(example))
    ? "identifier"
    : kind;
}
