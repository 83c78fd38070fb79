import type { JsonSchema } from "../protocol/json-schema.js";
import { kindOfParameter, wordsOfName } from "./parameter-kind.js";

/** Words for an amount as such. They also lead a name: `amount_due`, `montant_rembourse`. */
const AMOUNT =
  "\\S*amounts?|amt|\\S*betrag|\\S*bedrag|\\S*belopp|montant|importe|monto|importo|quantia|kwota|tutar\\S?|сумм?а|राशि|रकम";
const PRICE = `\\S*prices?|costs?|fees?|budget|money|(?:sub)?total|sum|tip|gratuity|donation|refund|credit|balance|deposit|payout|bid
  |salary|compensation|\\S*preis|\\S*kosten|\\S*geb(?:ü|ue)hr|\\S*summe|\\S*erstattung|guthaben|gutschrift|trinkgeld|precio|saldo
  |reembolso|propina|prix|somme|remboursement|pourboire|pre[çc]o|prezzo|\\S*prijs|ціна|цена|вартість|कीमत`;
/** Money only as a number. As text they are as often an id, a code or a method: `charge: ch_123`. */
const NUMERIC =
  "payments?|charges?|discount|rebate|surcharge|tax|rent|wage|cash|funds|premium|rabatt|descuento|desconto";
const UNIT = `cents?|pence|pennies|paise|centavos|c[ée]ntimos|centimes|euros?|dollars?|d[óo]lares|rupees|reais|pesos|eur|usd|gbp|chf
  |inr|brl|uah|jpy|грн|minor units?|smallest (?:currency )?unit`;
/** These take their meaning from what is around them: `price.value`, or `value` beside `currency`. */
const VAGUE = "values?|valor|valeur|wert|units|gross|net|limit|max|min|maximum|minimum|how much";
/** What a number may measure instead. */
const MEASURE = `quantity|qty|count|percent(?:age)?|pct|points|miles|weight|items|guests|people|seats|tickets|grams|kg|lit(?:re|er)s?
  |(?:second|minute|hour|day|night|week|month)s|years?|time|anzahl|menge|cantidad|quantit[ée]|quantidade`;
/** What may be said about an amount: `fee_type`. */
const LABEL = "score|level|tier|type|status|mode|method";
const CURRENCY = "currency|moneda|moeda|devise|w[äa]hrung";
/** What follows these only qualifies what came before: "price per night". */
const QUALIFIER =
  / (?:of|for|to|per|in|on|by|from|with|that|which|de|du|do|da|del|a|à|pour|para|por|en|em|für|pro|des|der) .*/;

function words(before: string, lists: string[], after: string): RegExp {
  return new RegExp(`${before}(?:${lists.join("|").replace(/\n */g, "")})${after}`, "u");
}
const anywhere = (...lists: string[]): RegExp => words("(?:^| )", lists, "(?: |$)");
const last = (...lists: string[]): RegExp => words("(?:^| )", lists, "$");

/** Chinese, Japanese and Korean put no space around a word. */
const UNSPACED = /金[额額]|价格|価格|料金|금액|가격/;
const HAS_UNIT = anywhere(UNIT);
const IN_UNIT = words("(?:^| )(?:in|en|em|в|у) (?:\\S+ )?", [UNIT], "(?: |$)");
const HAS_MONEY = anywhere(AMOUNT, PRICE, NUMERIC, UNIT);
const HAS_AMOUNT = anywhere(AMOUNT, "valor");
const ENDS_IN_MONEY = last(AMOUNT, PRICE, UNIT);
const ENDS_IN_NUMERIC = last(NUMERIC);
const IS_VAGUE = last(VAGUE);
const ENDS_IN_OTHER = last(MEASURE, LABEL);
const HAS_CURRENCY = anywhere(CURRENCY);
const IS_CURRENCY = last(CURRENCY, "unit");
const IN_MEASURE = words("(?:^| )(?:amount of (?:\\S+ )?|in )", [MEASURE], "(?: |$)");
const COUNTS = /^(?:the )?(?:\S+ )?(?:number of|how many)(?: |$)/;

/**
 * Whether a value is an amount of money, by its name or its description. `around` holds the names near it, for a name
 * that says little: that of the object or the tool that it is in, and those of the values beside it.
 */
export function isMoney(name: string, schema: JsonSchema, around: { outer: string; beside: string[] }): boolean {
  // An amount in a path is still an amount.
  const kind = kindOfParameter(name, { ...schema, "x-in": undefined });
  if (kind !== "number" && kind !== "text" && kind !== "object") return false;
  const named = wordsOfName(name);
  const { description = "" } = schema;
  const told = wordsOfName(description.slice(0, 300));
  const opening = wordsOfName(/^[^.,;:(]{0,100}/.exec(description)?.[0] ?? "");
  const isNumber = kind === "number";

  if (HAS_UNIT.test(named) && !ENDS_IN_OTHER.test(headOf(named))) return true;
  if (isOther(named) || (schema.type === "string" && IS_CURRENCY.test(headOf(named)))) return false;
  if (isNumber ? IN_UNIT.test(told) || HAS_UNIT.test(opening) : IN_UNIT.test(opening)) return true;
  if (isOther(opening) || IN_MEASURE.test(wordsOfName(/^[^.]{0,60}/.exec(description)?.[0] ?? ""))) return false;
  if (says(named, isNumber) || (isNumber && HAS_MONEY.test(named))) return true;
  if (says(opening, isNumber) || (isNumber && (HAS_UNIT.test(told) || /\p{Sc}/u.test(description)))) return true;
  return (
    (IS_VAGUE.test(named) || opening.startsWith("how much")) &&
    (HAS_MONEY.test(`${wordsOfName(around.outer)} ${told}`) ||
      around.beside.some((one) => HAS_CURRENCY.test(wordsOfName(one))))
  );
}

/** Whether a name, or the first words of a description, call a value money. */
function says(text: string, isNumber: boolean): boolean {
  const head = headOf(text);
  return (
    ENDS_IN_MONEY.test(head) || HAS_AMOUNT.test(head) || UNSPACED.test(head) || (isNumber && ENDS_IN_NUMERIC.test(head))
  );
}

function isOther(text: string): boolean {
  return ENDS_IN_OTHER.test(headOf(text)) || IN_MEASURE.test(text) || COUNTS.test(text);
}

function headOf(text: string): string {
  return text.replace(QUALIFIER, "");
}
