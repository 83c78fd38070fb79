import { wordSet } from "./words.js";

/**
 * Words that say nothing of a text's subject. Published lists are not used because they drop words that customers
 * search by, such as Spanish "estado" (status).
 */
export const STOP_WORDS = {
  en: wordSet(`a about after again all also am an and any anything are aren't as at be because been before being both but
    by can can't cannot could couldn't did didn't do does doesn't doing don't each else for from had has hasn't have
    haven't having he her here him his how how's i i'd i'm i've if in into is isn't it it's its just let let's like me
    may might more most much must my no nor not now of off on once only or other our ours out over own please shall she
    should so some something still such than that that's the their them then there there's these they this those through
    to too until up us very was wasn't we we're we've were what what's when when's where where's whether which while who
    who's whom whose why will with won't would wouldn't yet you you're your yours`),
  de: wordSet(`aber alle als also am an auch auf aus bei bin bis bist bitte da das dass dein deine dem den denn der des
    die dies diese diesem diesen dieser dieses dir doch du durch ein eine einem einen einer eines er es etwas euch euer
    eure für gibt habe haben habt hast hat ich ihnen ihr ihre ihrem ihren im in ist kann kannst kein keine können könnt
    könnten mal man mein meine meinem meinen meiner meines mich mir mit muss nach nicht noch nur ob oder schon sein sich
    sie sind so soll um und uns unser unsere vom von vor wann war warum was welche welchen welcher welches wenn wer
    werden wie wir wird wo wurde zu zum zur über`),
  es: wordSet(`a al algo algún alguna como con cual cuales cuando cuanto cuantos de del donde el ella ellos en es esa ese
    eso esta están estas este esto estos estoy favor fue ha han hay he la las le les lo los me mi mis muy más ni no nos
    nuestro o para pero podría por puede pueden puedes puedo que quien se ser si sin sobre son soy su sus también te
    tengo tiene tienen tienes tu tus un una unas unos usted ustedes y ya yo`),
  fr: wordSet(`a ai au aux avec avez avoir c ce cela ces cet cette combien comment d dans de des du elle en est et il ils
    j je l la le les leur m ma mais me mes moi mon n ne nos notre nous on ont ou par pas peut peux plaît plus pour
    pourquoi pourriez pouvez puis qu quand que quel quelle quelles quels qui quoi s sa sans se ses si son sont suis sur
    t ta te tes ton très tu un une vos votre vous y été êtes être`),
  pt: wordSet(`a algum alguma ao aos as com como da das de do dos e ela ele eles em essa esse esta estes estou estão eu
    favor foi há isso isto já lhe mais mas me meu meus minha minhas muito na nas no nos nosso não o onde os ou para pela
    pelo pode podem poderia por posso pra quais qual quando quanto quantos que quem se sem ser seu seus sobre sou sua
    suas são também tem tenho um uma umas uns você vocês`),
  uk: wordSet(`а або але б би будь був була були було бути в вам вас ваш ваша ваше ваші вже ви вона вони від він де для до
    є ж же з за зі і із й його коли ласка мене мені ми мого моє моєму можете можна можу моя мої моєї мій на нам нас не ну
    по про скільки та також те ти то у хто це цей цього ця ці чи чому ще що щоб я як яка яке який які якщо її`),
  hi: wordSet(`अपना अपनी अपने आप आपका आपकी आपके इस इसे उस एक और कब कर करना करने करें करो कहाँ कहां का कि कितना कितनी कितने
    किस की कुछ कृपया के कैसे को कोई कौन क्या क्यों गई गया जो तक तो था थी थे दें दो नहीं ने पर पास भी मुझे में मेरा मेरी मेरे मैं यह
    या ये रहा रही रहे लिए वह सकता सकती सकते से हम हमें ही हुआ हूँ हूं है हैं हो होगा`),
};

export type Language = keyof typeof STOP_WORDS;

const LANGUAGES_BY_WORD = new Map<string, Language[]>();
for (const language of Object.keys(STOP_WORDS) as Language[]) {
  for (const word of STOP_WORDS[language]) {
    LANGUAGES_BY_WORD.set(word, [...(LANGUAGES_BY_WORD.get(word) ?? []), language]);
  }
}

/** In any of the languages: "hat" is one, being German. */
export function isStopWord(folded: string): boolean {
  return LANGUAGES_BY_WORD.has(folded);
}

/** The language whose stop words a text uses most. `likely` wins ties, and so takes texts that have none. */
export function languageOf(words: { folded: string }[], likely: Language = "en"): Language {
  const counts = new Map<Language, number>([[likely, 0.5]]);
  for (const { folded } of words) {
    for (const language of LANGUAGES_BY_WORD.get(folded) ?? []) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}
