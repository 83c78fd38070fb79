import { fold, wordSet } from "../search/words.js";

// How people ask for things, in English, German, Spanish, French, Portuguese, Ukrainian and Hindi. Nothing here names
// what a business sells or what a tool returns.

/** Matches whole words of a reading's `plain` text. White space around `|` is layout. */
export function phrases(alternatives: string): RegExp {
  const source = fold(alternatives.replace(/\s*\|\s*/g, "|").replace(/\s+/g, " "));
  return new RegExp(`(?:^| )(?:${source})(?= |$)`, "u");
}

/** Words that make a request polite or longer, and add nothing to it. */
export const FILLERS = wordSet(`hi hello hey thanks thank ok okay oh well yes yeah sure sorry actually kindly pls plz
  want wanted wanna need needs wish love hoping trying wondering interested prefer know tell give get provide help assist
  able go going looking currently current right really maybe about around information info details least many long nearest closest nearby one ill id im
  hallo danke möchte will brauche wissen gern gerne sagen hola gracias quiero quisiera necesito saber decir dime
  bonjour merci veux voudrais besoin savoir dire olá oi obrigado obrigada quero queria gostaria preciso dizer
  привіт дякую хочу треба потрібно знати скажіть підкажіть नमस्ते धन्यवाद चाहिए चाहता चाहती बताइए बताएं बताओ`);

export const INTERJECTIONS = wordSet("oh ah aha hm hmm well actually anyway really");

export const NEGATORS =
  wordSet(`not no never don't doesn't didn't isn't aren't wasn't hasn't haven't won't wouldn't can't
  cannot couldn't shouldn't without except neither nor nicht kein keine keinen nie ohne nunca sin tampoco ne pas jamais
  sans não sem не ні без ніколи नहीं मत न बिना`);

export const CONJUNCTIONS = wordSet(`but because however although aber sondern weil pero porque mais parce але бо लेकिन
  क्योंकि`);

export const ACTIONS = {
  look: wordSet(`find search look show list check get fetch retrieve view see track locate browse discover display
    recommend suggest query lookup pull suche suchen finde finden zeig zeige zeigen prüfe prüfen abfragen busca buscar
    busco muestra mostrar muéstrame consultar ver cherche chercher rechercher trouver montre montrez afficher voir suivre
    procuro procurar mostre шукаю знайти знайди знайдіть покажи покажіть показати перевірити перевірте खोजें ढूंढें
    दिखाओ दिखाएं दिखाइए`),
  book: wordSet(`book reserve schedule arrange buy purchase order buche buchen reservieren kaufen bestellen reservar
    agendar comprar réserver acheter commander marcar забронювати забронюйте купити замовити записатися बुक खरीदना`),
  add: wordSet(`add create open start register subscribe sign join file submit report hinzufügen erstellen anmelden añadir
    agregar crear ajouter créer adicionar criar додати додайте створити जोड़ें बनाएं`),
  change: wordSet(`change update modify edit move switch set reschedule postpone upgrade downgrade ändern ändere
    verschieben cambiar cambia modifier changer déplacer mudar alterar змінити змініть перенести बदलें बदलना`),
  send: wordSet(`send email transfer pay senden überweisen bezahlen enviar transferir pagar envoyer payer надіслати переказати
    оплатити भेजें भेजना`),
  return: wordSet(`return refund zurückgeben zurückschicken erstatten devolver reembolsar retourner rembourser повернути
    वापस`),
  hold: wordSet("block freeze lock suspend pause sperren sperre bloquear bloquea bloquer заблокувати заблокуйте ब्लॉक"),
  end: wordSet(`cancel delete remove close stop terminate unsubscribe revoke withdraw disable deactivate stornieren storniere kündigen löschen
    absagen cancelar cancela cancele canceles anular eliminar annuler annule annulez supprimer résilier excluir скасувати
    скасуйте скасуй скасовуйте видалити रद्द कैंसिल हटाएं`),
};

export type Action = keyof typeof ACTIONS;

export const ACTION_OF = new Map(
  Object.entries(ACTIONS).flatMap(([action, verbs]) => [...verbs].map((verb) => [verb, action as Action])),
);

/** English verbs double as nouns ("my order"), and are verbs after these. */
export const BEFORE_A_VERB = wordSet(`to please pls kindly you i we and or just also then now me let's not don't never
  go can will i'll yes ok okay hi hello`);
export const ENGLISH_NOUNS_TOO = wordSet(`book reserve schedule purchase order open start sign file change update move
  switch set upgrade email transfer pay block lock pause return refund close stop search look show list check view track display report query`);

/** Asks what is so, where "can you" asks for something to be done. */
export const ENQUIRY =
  phrases(`^(?:(?:hi|hello|hey|and|so|ok) )?(?:what|whats|where|wheres|when|whens|which|who|how|hows|is|
  are|was|were|has|have|did|does|do (?:you|i|we)|am|wo|wann|welche[nrs]?|wie|ist|wurde|dónde|cuándo|cuál|cuánto|où|quand|
  quel|quelle|combien|onde|quando|qual|quanto|де|коли|який|скільки|чи) |
  (?:know|see|check|tell (?:me|us)) (?:where|when|what|whether|if|how) | कहाँ | कब | कितना | कितने`);

/** Speaks of the visitor's own affairs. */
export const OWN = phrases(
  "my | our | am i | (?:do|have) i | meine?[mnrs]? | mis? | mon | ma | mes | meus? | minhas? | мій | мо[яєїю] | मेर[ाीे]",
);

export const WISH =
  phrases(`please | pls | want | need | (?:id|would) (?:like|love) | (?:can|could|would|will) (?:you|i|we) |
  looking | interested | help | bitte | möchte | brauche | favor | quiero | necesito | plaît | veux | voudrais | quero |
  preciso | ласка | хочу | треба | потрібно | कृपया | चाहिए`);

/** Reports something, in a full sentence. */
export const STATEMENT =
  phrases(`is | are | was | were | its | had | got | just | already | [a-z]{3,}ed | ^(?:i|im|we) | ist | war | wurde |
  es | está | fue | est | été | é | foi | вже | है | था`);

/** The word after these is what the visitor wants done. */
export const BEFORE_AN_ORDER = /(?:^| )(?:please|(?:want|like|need) to|(?:can|could|would) (?:you|i|we))$/;

/** Opens a message that only swaps a value: "and palms?". */
export const ELLIPSIS =
  phrases(`^(?:(?:ok|okay|thanks|no) )?(?:and|or|also|(?:what|how) about|any|i meant?|make (?:it|that)|try|maybe|und|oder|y|o|
  et|ou|e|а|і|और)`);

/** Weighs an action up, and does not ask for it. */
export const UNDECIDED =
  phrases(`(?:i|we) (?:might|may) (?!(?:as well|have|be) )[a-z]+ | thinking (?:of|about) | considering | vielleicht | quizás |
  peut être | talvez | можливо | शायद`);

export const YES = phrases(`^(?:yes|yeah|yep|yup|sure|ok|okay|correct|right|exactly|confirmed|perfect|great|good|fine|
  absolutely|please do|go ahead|(?:that |it |this )?(?:all )?(?:sounds|works|will work|would be)|(?:thats|that is|it is)
  (?:it|right|correct|good|fine|great|perfect)|ja|genau|sí|vale|oui|sim|так|हाँ|हां|जी)`);

export const GIVING_UP = phrases(`never ?mind | forget (?:it|that) | (?:dont|do not) (?:know|have|remember) | no idea |
  not sure | ^(?:no|nope|cancel|stop)(?: thanks| thank you)?$ | egal | weiß (?:ich )?nicht | no (?:lo )?sé | olvídalo |
  sais pas | laissez tomber | não sei | deixa | не знаю | неважливо | पता नहीं | रहने दो`);

/** Asks for time, and answers nothing. */
export const STALLING = phrases(`^(?:(?:ok|please|wait|just|give me|hang on|hold on) )*(?:wait|hang on|hold on|
  (?:(?:a|one|einen|un|um) )?(?:moment|momento|sec|second|minute)|let me (?:check|look|see))(?: please| bitte)?$`);

/** Points at something from earlier in the conversation, or away from it. */
export const SAME_AS_BEFORE = phrases(
  `it | there | that | those | them | same | instead | else | dort | da | allí | là | lá | там | वहाँ`,
);
export const ANOTHER_ONE = phrases(
  `other | another | different | new | andere[nrs]? | otr[oa] | autre | outr[oa] | інш[^ ]+ | दूसर[^ ]+`,
);
export const LATEST = phrases(
  "last | latest | newest | recent | letzte[nrs]? | neueste[nrs]? | últim[oa] | derni[eè]re? | останн[^ ]+ | पिछल[ाी]",
);
export const NEXT = phrases("next | upcoming | nächste[nrs]? | próxim[oa] | prochaine? | наступн[^ ]+ | अगल[ाी]");
/** Beside one of these, a date or a number is not the value itself: "an hour later", "before Friday", "2 more". */
export const RELATIVE = phrases(
  "later | earlier | after(?! tomorrow) | before | since | following | more | less | by | another | every",
);
export const PRICE = phrases(
  "how much | costs? | pric[a-z]+ | fees? | rates? | kost[a-z]+ | preise? | cuesta | precios? | coûte | prix | custa | preço | кошту[^ ]+ | ціна | कीमत",
);
