import type { JsonSchema } from "../protocol/json-schema.js";
import { kindOfParameter, wordsOfName } from "./parameter-kind.js";

/** Words for an amount as such. They also lead a name: `amount_due`, `montant_rembourse`. */
const AMOUNT = String.raw`\S*amounts? amt \S*betrag \S*bedrag \S*belopp montant importe monto importo ammontare quantia
  kwota tutar\S? сумм?а राशि रकम \S*مبلغ`;
const PRICE = String.raw`\S*prices? costs? fees? fare budget money (?:sub)?total sum tip gratuity donation refund credit
  balance deposit payout bid salary compensation reimbursement cashback \S*preis \S*kosten \S*geb(?:ü|ue)hr \S*summe
  \S*erstattung guthaben gutschrift trinkgeld spende anzahlung precio saldo reembolso propina prix somme remboursement
  pourboire acompte pre[çc]o prezzo rimborso \S*prijs ціна цена вартість कीमत`;
/** Money only as a number. As text they are as often an id, a code or a method: `charge: ch_123`. */
const NUMERIC = String.raw`payments? pay charges? discount rebate surcharge tax rent wage cash funds premium pledge
  withdraw(?:al)? overdraft spend(?:ing)? top\s?up rabatt descuento desconto cuota abono`;
const UNIT = String.raw`cents? pence pennies paise centavos c[ée]ntimos centimes euros? d[óo]ll?ar(?:e?s)? rupees reais
  pesos eur usd gbp chf inr brl uah jpy грн minor\sunits? smallest\s(?:currency\s)?unit`;
/** These take their meaning from what is around them: `price.value`, or `value` beside `currency`. */
const VAGUE = String.raw`values? valor valeur \S*wert units gross net \S*limit max min maximum minimum`;
/** What has a value in money: `voucher_value`. */
const WORTH = String.raw`voucher coupon gift wallet transfer gutschein\S* kredit\S*`;
/** What a number may measure instead. */
const MEASURE = `quantity qty count percent(?:age)? pct points miles weight items guests people seats tickets pages grams
  kg gb lit(?:re|er)s? (?:second|minute|hour|night|week|month)s days? years? time anzahl menge cantidad quantit[ée] quantidade`;
/** What may be said about an amount: `fee_type`. */
const LABEL = "score level tier type status mode method";
const CURRENCY = "currency moneda moeda devise w[äa]hrung";

const either = (...lists: string[]): string => `(?:${lists.join(" ").split(/\s+/).join("|")})`;
const anywhere = (...lists: string[]): RegExp => new RegExp(`(?:^| )${either(...lists)}(?: |$)`, "u");
const last = (...lists: string[]): RegExp => new RegExp(`(?:^| )${either(...lists)}$`, "u");

const HAS_AMOUNT = anywhere(AMOUNT, "valor");
const HAS_UNIT = anywhere(UNIT);
const HAS_MONEY = anywhere(AMOUNT, PRICE, NUMERIC, UNIT);
const HAS_WORTH = anywhere(AMOUNT, PRICE, NUMERIC, UNIT, WORTH);
const HAS_CURRENCY = anywhere(CURRENCY);
const ENDS_IN_MONEY = last(AMOUNT, PRICE, UNIT);
const ENDS_IN_NUMERIC = last(NUMERIC);
const ENDS_IN_OTHER = last(MEASURE, LABEL);
const IS_CURRENCY = last(CURRENCY, "unit");
const IS_VAGUE = last(VAGUE);
const IN_UNIT = anywhere(String.raw`(?:in|en|em|в|у)\s(?:\S+\s)?${either(UNIT)}`);
const IN_MEASURE = anywhere(String.raw`(?:amount\sof\s(?:\S+\s)?|in\s)${either(MEASURE)}`);
/** A count, or a label as the Romance languages put it: `tipo_precio`. */
const STARTS_AS_OTHER = /^(?:the )?(?:\S+ )?(?:number of|how many)(?: |$)|^(?:tipo|motivo|motif|forma|modo|mode) /;
/** Chinese, Japanese and Korean put no space around a word. */
const UNSPACED = /金[额額]|价格|価格|料金|금액|가격/;
/** What follows these only qualifies what came before: "price per night". */
const QUALIFIER =
  / (?:of|for|to|per|in|on|by|from|with|that|which|de|du|do|da|del|a|à|pour|para|por|en|em|für|pro|des|der) .*/;

/**
 * Whether a value is an amount of money, by its name or its description. `around` holds the names near it, for a name
 * that says little: that of the object or the tool that it is in, and those of the values beside it.
 */
export function isMoney(name: string, schema: JsonSchema, around: { outer: string; beside: string[] }): boolean {
  // An amount in a path is still an amount.
  const kind = kindOfParameter(name, { ...schema, "x-in": undefined });
  if (kind !== "number" && kind !== "text" && kind !== "object") return false;
  const isNumber = kind === "number";
  const description = schema.description?.slice(0, 300) ?? "";
  const upTo = (end: RegExp): string => wordsOfName(description.split(end, 1)[0] ?? "");
  const [named, told, opening] = [wordsOfName(name), wordsOfName(description), upTo(/[.,;:(]/)];

  // A unit of money says most, then another measure, and then a word for money.
  if (HAS_UNIT.test(named) && !ENDS_IN_OTHER.test(headOf(named))) return true;
  if (isNumber && HAS_UNIT.test(opening)) return true;
  if (isOther(named) || (schema.type === "string" && IS_CURRENCY.test(headOf(named)))) return false;
  if (IN_UNIT.test(isNumber ? told : opening)) return true;
  if (isOther(opening) || IN_MEASURE.test(upTo(/\./).slice(0, 60))) return false;
  if (says(named, isNumber) || says(opening, isNumber)) return true;
  if (isNumber && (HAS_MONEY.test(named) || HAS_UNIT.test(told) || /\p{Sc}/u.test(description))) return true;

  const isVague = IS_VAGUE.test(named) || opening.startsWith("how much");
  if (isVague && HAS_WORTH.test(`${named} ${told}`)) return true;
  // Whatever its name, a decimal number in a refund, or beside a currency, is likely its amount.
  return (
    (isVague || schema.type === "number") &&
    (HAS_WORTH.test(wordsOfName(around.outer)) || around.beside.some((one) => HAS_CURRENCY.test(wordsOfName(one))))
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
  return ENDS_IN_OTHER.test(headOf(text)) || IN_MEASURE.test(text) || STARTS_AS_OTHER.test(text);
}

function headOf(text: string): string {
  return text.replace(QUALIFIER, "");
}
