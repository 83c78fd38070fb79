import { isStopWord } from "../search/stop-words.js";
import { wordSet, wordsOf } from "../search/words.js";
import type { Intent } from "./proposal.js";
import { phrases } from "./vocabulary.js";

const COURTESIES: [Intent, RegExp][] = [
  [
    "goodbye",
    phrases(`bye | goodbye | see (?:you|ya) | good night | take care | have a (?:good|nice|great) [a-z]+ |
      (?:thats|that is|that will be|thatll be|that was) (?:all|everything) | nothing (?:else|more) | all (?:set|i need(?:ed)?) |
      tschüss | wiedersehen | das wars | adiós | hasta (?:luego|pronto) | eso es todo | revoir | bonne (?:journée|soirée) |
      bientôt | tchau | adeus | até (?:logo|mais) | побачення | бувай(?:те)? | अलविदा | फिर मिलेंगे | बाय`),
  ],
  [
    "thanks",
    phrases(`thanks? | thx | ty | cheers | appreciated? | grateful | danke(?:schön)? | dank | gracias | merci | obrigad[oa] |
      valeu | дякую | спасибі | धन्यवाद | शुक्रिया`),
  ],
  [
    "greeting",
    phrases(`hi | hello | hey | hiya | howdy | good (?:morning|afternoon|evening|day) | how are you | hallo | moin | servus |
      guten (?:morgen|tag|abend) | hola | buen[oa]s(?: días| tardes| noches)? | bonjour | bonsoir | salut | olá | oi | bom dia |
      boa (?:tarde|noite) | привіт | вітаю | добр(?:ий|ого) (?:день|дня|ранку|вечір|вечора) | नमस्ते | नमस्कार | हैलो`),
  ],
];

const PLEASANTRIES =
  wordSet(`ok okay oh well yes yeah nope great good perfect awesome lovely nice cool fine wonderful lot
  lots many bunch really help helping helpful assistance everything everyone team today later soon need needed right alright
  got vielen super gut hilfe muchas perfecto ayuda beaucoup parfait aide ótimo ajuda дуже щиро допомогу добре बहुत मदद ठीक`);

const PERSON = `(?:human|person|agent|operator|representative|someone|somebody|manager|staff|support|customer service|
  mensch(?:en)?|mitarbeiter(?:in)?|jemandem|persona|agente|humano|alguien|humain|personne|conseiller|quelqu un|pessoa|
  atendente|alguém|людин[^ ]+|оператор[^ ]*|менеджер[^ ]*|इंसान|व्यक्ति|एजेंट)`;
const TALK = `(?:(?:talk|speak|chat)(?: [^ ]+)? (?:to|with)|connect me|transfer me|put me through|sprechen|reden|verbinden|
  hablar|parler|falar|поговорити|зєднайте|покличте|बात)`;
const FETCH = `(?:(?:i want|i need|give me) an?|(?:will|möchte|brauche|mir) einen?|(?:quiero|necesito|p[aá]same con) una?|
  (?:veux|passez moi) une?|(?:quero|preciso de) uma?|дайте(?: мені)?)`;
const HANDOFF = phrases(`${TALK} (?:[^ ]+ ){0,4}${PERSON} | ${PERSON} (?:[^ ]+ ){0,2}${TALK} |
  (?:want|need|get me|give me) an? (?:real |live )?(?:human|operator|representative) |
  (?:want|need|get me|give me) an? (?:real|live) (?:person|agent) |
  get me (?:an? )?(?:person|agent|manager|someone|somebody) | (?:human|operator|representative) please$ |
  ${FETCH} ${PERSON}(?: please| now| bitte| por favor)?$ | ${PERSON} (?:को )?बुला[^ ]* | ^(?:an? )?(?:real |live )?${PERSON}(?: please| bitte| por favor)?$`);
const REFUSAL =
  phrases(`(?:dont|do not|no need|not) (?:want |need |have )?to ${TALK} | nicht mit | no quiero | veux pas |
  não quero | не хочу | नहीं (?:करनी|करना)`);

/** No courtesy is this long. */
const LONGEST = 300;

function plainOf(text: string): string {
  return wordsOf(text)
    .map(({ folded }) => folded)
    .join(" ");
}

/** The greeting, thanks or goodbye that folded text holds, whatever else it says. */
export function courtesyIn(plain: string): Intent | undefined {
  return COURTESIES.find(([, pattern]) => pattern.test(plain))?.[0];
}

/** The greeting, thanks or goodbye that a message is, when it says nothing else. */
export function smallTalkOf(text: string): Intent | undefined {
  if (text.length > LONGEST) return undefined;
  const plain = plainOf(text);
  const courtesy = courtesyIn(plain);
  if (!courtesy) return undefined;
  let rest = plain;
  for (const [, pattern] of COURTESIES) {
    while (pattern.test(rest)) rest = rest.replace(pattern, "");
  }
  const isEmpty = (word: string): boolean => word === "" || isStopWord(word) || PLEASANTRIES.has(word);
  return rest.split(" ").every(isEmpty) ? courtesy : undefined;
}

export function asksForPerson(plain: string): boolean {
  return HANDOFF.test(plain) && !REFUSAL.test(plain);
}
