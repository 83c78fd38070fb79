/** A word's value, and whether it is an ordinal ("third") or may be a mere article ("un", "eine"). */
export interface NumberWord {
  value: number;
  ordinal?: boolean;
  article?: boolean;
}

// Spaces part the values, slashes the forms of one value. Accents are left off, as in `foldWord`.
const FROM_ZERO = [
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
  "null eins zwei/zwo drei vier funf/fuenf sechs sieben acht neun zehn elf zwolf/zwoelf dreizehn vierzehn funfzehn sechzehn siebzehn achtzehn neunzehn",
  "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve veinte veintiuno/veintiun/veintiuna veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve",
  "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
  "zero um dois/duas tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove",
  "нуль один/одна/одне/одну/одного два/дві/двоє/двох три/троє/трьох чотири/четверо/чотирьох пять/пятеро/пяти шість/шестеро/шести сім/семи вісім/восьми девять/девяти десять/десяти одинадцять дванадцять тринадцять чотирнадцять пятнадцять шістнадцять сімнадцять вісімнадцять девятнадцять",
  "शून्य एक दो तीन चार पांच/पाँच छह/छः/छे सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह/पन्द्रह सोलह सत्रह अठारह उन्नीस बीस इक्कीस बाईस तेईस चौबीस पच्चीस छब्बीस सत्ताईस अट्ठाईस उनतीस तीस इकतीस बत्तीस तैंतीस चौंतीस पैंतीस छत्तीस सैंतीस अड़तीस उनतालीस चालीस इकतालीस बयालीस तैंतालीस चौवालीस पैंतालीस छियालीस सैंतालीस अड़तालीस उनचास पचास इक्यावन बावन तिरपन चौवन पचपन छप्पन सत्तावन अट्ठावन उनसठ साठ इकसठ बासठ तिरसठ चौंसठ पैंसठ छियासठ सड़सठ अड़सठ उनहत्तर सत्तर इकहत्तर बहत्तर तिहत्तर चौहत्तर पचहत्तर छिहत्तर सतहत्तर अठहत्तर उन्यासी अस्सी इक्यासी बयासी तिरासी चौरासी पचासी छियासी सत्तासी अट्ठासी नवासी नब्बे इक्यानवे बानवे तिरानवे चौरानवे पंचानवे छियानवे सत्तानवे अट्ठानवे निन्यानवे",
];
const FROM_TWENTY = [
  "twenty thirty forty fifty sixty seventy eighty ninety",
  "zwanzig dreissig/dreißig vierzig funfzig sechzig siebzig achtzig neunzig",
  "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
  "vingt/vingts trente quarante cinquante soixante septante huitante nonante",
  "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa",
  "двадцять тридцять сорок пятдесят шістдесят сімдесят вісімдесят девяносто",
];
const FROM_HUNDRED = [
  "hundred/hundert/cent/cents/सौ",
  "cien/ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos",
  "cem/cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos",
  "сто двісті триста чотириста пятсот шістсот сімсот вісімсот девятсот",
];
const OTHERS: [number, string][] = [
  [2, "twice/couple/pair/both"],
  [12, "dozen/dutzend/docena/douzaine/duzia/дюжина/दर्जन"],
  [1e3, "thousand/tausend/mil/mille/тисяча/тисячі/тисячу/тисяч/हज़ार"],
  [1e5, "lakh/lakhs/लाख"],
  [1e6, "million/millions/millionen/millon/millones/milhao/milhoes/мільйон/мільйони/мільйонів"],
  [1e7, "crore/crores/करोड़"],
  [1e9, "billion/milliarde/milliarden/milliard/milliards/bilhao/bilhoes/мільярд/अरब"],
];
const ARTICLES = "ein/eine/einen/einem/einer/un/una/une/um/uma/single/एक";

/** Stems from "first" on, and the endings that each takes. */
const ORDINALS: [string, string][] = [
  [
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth - - - - - - - - - thirtieth",
    "",
  ],
  [
    "erst zweit dritt viert funft sechst siebt acht neunt zehnt elft zwolft dreizehnt vierzehnt funfzehnt sechzehnt siebzehnt achtzehnt neunzehnt zwanzigst - - - - - - - - - dreissigst/dreißigst",
    "e/en/er/es/em",
  ],
  ["primer/primeir segund tercer/terceir cuart/quart quint sext septim/setim octav/oitav noven/non decim", "o/a"],
  ["primer/premier/premiere - tercer", ""],
  ["- deux trois quatr cinqu six sept huit neuv dix onz douz", "ieme"],
  [
    "перш друг трет четверт пят шост сьом восьм девят десят одинадцят дванадцят тринадцят чотирнадцят пятнадцят шістнадцят сімнадцят вісімнадцят девятнадцят двадцят - - - - - - - - - тридцят",
    "ий/ій/а/я/е/є/у/ю/ого/ього/ої/ьої",
  ],
  ["पहल दूसर तीसर चौथ - छठ", "ा/ी/े"],
  ["- - - - पांचव/पाँचव - सातव आठव नौव दसव", "ां/ाँ/ीं/ें"],
];

/** Number words of one language that are everyday words in another. */
export const FALSE_FRIENDS: Record<string, string[]> = {
  en: ["once", "elf", "cent", "cents", "seize", "sept", "doze", "quince", "null", "um", "un", "sexta", "dos"],
  de: ["um", "cent", "sept"],
  fr: ["dos", "once"],
  pt: ["dos", "doce", "segunda", "quarta", "quinta", "sexta"],
};

/** Lower case, without Latin accents, apostrophes or the nukta, all of which people leave off. */
export function foldWord(word: string): string {
  return word
    .normalize("NFD")
    .replace(/[\u0300-\u036f]|\u093c|['’ʼ]/g, "")
    .toLowerCase();
}

function listWords(): Map<string, NumberWord> {
  const words = new Map<string, NumberWord>();
  const add = (forms: string, word: NumberWord): void => {
    for (const form of foldWord(forms).split("/")) words.set(form, word);
  };
  const count = (lines: string[], first: number, step: number): void => {
    for (const line of lines)
      for (const [i, forms] of line.split(" ").entries()) add(forms, { value: first + i * step });
  };
  for (const [line, endings] of ORDINALS) {
    for (const [i, stems] of line.split(" ").entries()) {
      for (const ending of endings.split("/"))
        add(stems.replace(/\/|$/g, `${ending}$&`), { value: i + 1, ordinal: true });
    }
  }
  count(FROM_ZERO, 0, 1);
  count(FROM_TWENTY, 20, 10);
  count(FROM_HUNDRED, 100, 100);
  for (const [value, forms] of OTHERS) add(forms, { value });
  add(ARTICLES, { value: 1, article: true });
  return words;
}

export const NUMBER_WORDS = listWords();
