import { isStopWord } from "../search/stop-words.js";
import { plainOf, wordSet } from "../search/words.js";
import type { Intent } from "./proposal.js";
import { Reading } from "./reading.js";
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

/** No courtesy is this long. */
const LONGEST = 300;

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

/** Whether a message asks for a person. */
export function asksForPerson(text: string): boolean {
  return new Reading(text, {}).acts.person > 0.5;
}
