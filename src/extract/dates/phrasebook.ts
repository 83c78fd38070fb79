/** `$1` stands for a group. A function is given the groups, and "" for those that did not match. */
export type Replacement = string | ((...groups: string[]) => string);

const LANGUAGES = ["de", "es", "fr", "pt", "uk", "hi"];
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
const PERIOD = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|week|month|year";
const HOUR = String.raw`([01]?\d|2[0-3])`;
const CLOCK = String.raw`(?<![:./-])(\d\d?(?::\d\d)?)`;
const COUNT = String.raw`(\d{1,3}) (day|week|month|year|hour|minute)s?`;

/** English word, then its forms in the other languages. */
export const WORDS: [string, string][] = [
  ["hello", "guten (?:morgen|abend)|buenas (?:tardes|noches)|boa (?:tarde|noite)|good (?:morning|afternoon|evening)"],
  ["today", "esta (?:mañana|manhã|tarde|noche|noite)|ce (?:matin|soir)|later today"],
  [
    "morning",
    "(?:de|por|en) la ma[nñ]ana|(?:da|de) manh[aã]|(?:du )?matin|morgens|(?<=heute |morgen )(?:morgen|früh)|vormittags?|в?ранку|вранці|सुबह",
  ],
  [
    "evening",
    "(?:de|por) la (?:tarde|noche)|(?:da|à|de) (?:tarde|noite)|(?:du )?soir|de l['’]apr[eè]s-midi|abends?|nachmittags?|вечора|ввечері|(?<=[о:]\\s?\\d\\d? )дня|शाम(?: को)?|दोपहर|रात(?: को)?",
  ],
  ["noon", "midday|mittags?|mediod[ií]a|midi|meio-dia|опівдні"],
  [
    "in 2 days",
    "(?:the )?day after tomorrow|übermorgen|pasado ma[nñ]ana|apr[eè]s-demain|depois de amanh[aã]|післязавтра",
  ],
  ["2 days ago", "(?:the )?day before yesterday|vorgestern|anteayer|antier|avant-hier|anteontem|позавчора"],
  ["today", "heute|hoy|aujourd['’]hui|hoje|сьогодні|आज"],
  ["tomorrow", "morgen|ma[nñ]ana|demain|amanh[aã]|завтра|कल|tmrw|tomm?orr?ow"],
  ["in 2 days", "परसों"],
  ["yesterday", "gestern|ayer|ontem|[ву]чора"],
  [
    "next",
    "nächste[nmrs]?|kommende[nmrs]?|pr[oó]xim[oa]|que (?:viene|vem)|prochaine?|наступн[а-яії]{1,3}|अगल[ेाी]|(?:this )?(?:up)?coming",
  ],
  ["last", "letzte[nmrs]?|vergangene[nmrs]?|pass?ad[oa]|derni[eè]re?|минул[а-яії]{1,3}|पिछल[ेाी]"],
  ["this", "diese[nmrs]?|n?est[ea]|ce|cette|цього|цієї|цьому|цю|цей|इस"],
  ["days", "tag(?:en?)?|d[ií]as?|jours?|день|дні|днів|दिन(?:ों)?"],
  ["week", "wochen?|semanas?|semaines?|тиждень|тижн[а-яії]{1,2}|हफ़?्त[ेा]|सप्ताह"],
  ["month", "monat(?:en?|s)?|mes(?:es)?|mês|mois|місяц[а-яії]{1,2}|महीन[ेा]"],
  ["year", "jahr(?:en?)?|a[nñ]os?|ans|année|рік|рок(?:и|ів)|साल"],
  [
    "hours",
    "stunden?|(?<=через \\d\\d? )годин[иу]?|घंट[ेा]|(?<=(?:en|em|dans|dentro de|hace|há) \\d\\d? )(?:horas?|heures?)",
  ],
];

export const CLOCKS: [string, Replacement][] = [
  // Otherwise "10 am till 17 March" is read as a range of hours.
  [`(?<=(?:[ap]m|:\\d\\d) )(?:to|till|until|through)(?= \\d\\d?(?:th| ${MONTH}|/))`, ";"],
  [`(?:half past|साढ़े|साढे) ${HOUR}|${HOUR}(?: heures?)? (?:y media|et demie|e meia)`, (a, b) => `${a || b}:30`],
  [
    `(?:(?:a )?quarter (?:past|after)|viertel nach|सवा) ${HOUR}|${HOUR}(?: heures?)? (?:y 4th|et quart)`,
    (a, b) => `${a || b}:15`,
  ],
  [`(?:(?:a )?quarter (?:to|till)|viertel vor|पौने) ${HOUR}`, (hour) => `${Number(hour) - 1 || 12}:45`],
  [`halb ${HOUR}`, (hour) => `${Number(hour) - 1 || 12}:30`],
  [
    `(?<!:)${HOUR}(?:[:.](\\d\\d))? ?(?:uhr|o['’"]? ?clock|बजे)(?: ([0-5]\\d)(?![.\\d]))?`,
    (hour, a, b) => `${hour}:${a || b || "00"}`,
  ],
  [`${HOUR} ?h ?([0-5]\\d)`, "$1:$2"],
  [
    `(?:a las?|[àá]s?|um|об?) ${HOUR}(?:(:\\d\\d)|th)?(?: ?(?:h|heures?|horas?|годині))?(?![.,]\\d| ${MONTH})`,
    (hour, minutes) => `at ${hour}${minutes || ":00"}`,
  ],
  [`at ${HOUR} ([0-5]\\d)`, "at $1:$2"],
  [`${CLOCK} (?:in the |at )?(morning|afternoon|evening|night)`, (clock, part) => withMeridiem(clock, part)],
  [
    `(morning|afternoon|evening|night) (?:at )?${CLOCK}(?![:.]\\d| ?[ap]\\.?m)`,
    (part, clock) => withMeridiem(clock, part),
  ],
];

export const WORD_ORDER: [string, Replacement][] = [
  // What is left of "a couple of days" once its number is in digits.
  ["(?:a )?2(?: of)? (minute|hour|day|week|month|year)s", "2 $1s"],
  [`(?<!(?:next|last|this) )(${PERIOD}) (next|last)(?! (?:${PERIOD}))`, "$2 $1"],
  [`(?:en|em|dans|dentro de|daqui a|через) ${COUNT}|${COUNT} (?:में|बाद)`, (a, b, c, d) => `in ${a || c} ${b || d}s`],
  [`(?:vor|hace|il y a|há) ${COUNT}|${COUNT} (?:тому|पहले|atrás)`, (a, b, c, d) => `${a || c} ${b || d}s ago`],
  [`(\\d\\d?)(?:th|\\.)? (?:de )?(${MONTH})(?: del?(?= \\d{4}))?`, "$1 $2"],
  [
    `(?:am|den|el|le|el days|days) (\\d\\d?)(?:th|\\.(?!\\d))(?! ${MONTH})|(\\d\\d?)(?:th)? (?:числа|तारीख)`,
    (a, b) => `the ${a || b}th`,
  ],
  [`(?:el|(?:el|no) days) (\\d\\d?)(?=[.,?!]?$| at)`, "the $1th"],
  [`(?<!\\.)(\\d\\d?)\\.(\\d\\d?)\\.(?!\\d)`, "$1/$2"],
];

function withMeridiem(clock: string, partOfDay: string): string {
  const hour = Number.parseInt(clock, 10);
  if (hour > 12) return `at ${clock}`;
  const early = /morning/i.test(partOfDay) || (/night/i.test(partOfDay) && hour % 12 < 5);
  return `${clock} ${early ? "am" : "pm"}`;
}

/** Month and weekday names from the platform, in the forms that they take inside a date. */
export function calendarNames(): [string, string][] {
  const english = (options: Intl.DateTimeFormatOptions, part: string, dates: Date[]): [string, string][] => {
    const formats = ["en", ...LANGUAGES].map(
      (language) => new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" }),
    );
    return dates.map((date) => {
      const [name = "", ...others] = formats.map(
        (format) => format.formatToParts(date).find(({ type }) => type === part)?.value ?? "",
      );
      return [name, others.map(loosely).join("|")];
    });
  };
  const days = (length: number, at: (i: number) => number): Date[] => Array.from({ length }, (_, i) => new Date(at(i)));
  return [
    ...english(
      { month: "long", day: "numeric" },
      "month",
      days(12, (i) => Date.UTC(2001, i, 1)),
    ),
    ...english(
      { weekday: "long" },
      "weekday",
      days(7, (i) => Date.UTC(2001, 0, i + 1)),
    ),
  ];
}

/** Allows for missing accents, any apostrophe, and the endings of Ukrainian weekdays. */
function loosely(name: string): string {
  return name
    .replace(/[à-ü]/g, (letter) => `[${letter}${letter.normalize("NFD").charAt(0)}]`)
    .replace(/[ʼ']/, "['’ʼ]?")
    .replace("\u093c", "\u093c?")
    .replace("ंब", "(?:ं|म्)ब")
    .replace("अक्तू", "अक्[तट]ू")
    .replace("-feira", "[- ]feira")
    .replace(/(?<=[дтцл])[ая]$/, "[аяуюиі]")
    .replace(/ок$/, "(?:ок|ка)");
}
