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
export const ENQUIRY = phrases(`^(?:(?:hi|hello|hey|and|so|ok) )?(?:what|whats|where|wheres|when|which|who|how|hows|is|
  are|was|were|has|have|did|does|do (?:you|i|we)|am|wo|wann|welche[nrs]?|wie|ist|wurde|dónde|cuándo|cuál|cuánto|où|quand|
  quel|quelle|combien|onde|quando|qual|quanto|де|коли|який|скільки|чи) |
  (?:know|see|check|tell (?:me|us)) (?:where|when|what|whether|if|how) | कहाँ | कब | कितना | कितने`);

/** Asks how things work, or what would happen: a question for the knowledge base. */
export const GENERAL_QUESTION = phrases(`how (?:do|does|can|could|would|should) (?!i have)[a-z]+ | how to | how often |
  how long (?:does|do|will it take) | where (?:do|should) (?:i|we) | there an? (?:minimum|maximum|limit) |
  ^do (?!you|i |we|they|not|an? |the|my|our|it|this)[a-z]+s [a-z]+ | how much (?:does|do|is) an? | do i (?:have|need) to |
  what (?:happens|if) | ^(?:if|why|should) | is it possible | ^can (?!i |you|we |it |my |our |th)(?:[a-z]+ ){1,2}be |
  (?:can|may) i (?:[^ ]+ ){1,6}(?:after|before|if|once|without) | (?<!my |our )polic(?:y|ies)(?! [a-z]* ?[0-9]) | (?:a|any|there) (?:fees?|charges?) |
  wie (?:kann|funktioniert|lange|oft) | was passiert | warum | cómo (?:puedo|se|funciona) | qué pasa | por qué | política |
  comment (?:puis|faire|fonctionne|[a-z]+er) | que se passe | pourquoi | politique | como (?:posso|faço) | o que acontece |
  як (?:мені|можна|працює|[^ ]+ти) | що (?:буде|якщо) | чому | कैसे | क्या होगा | क्यों | नीति`);

/** Asks whether something is on offer, without naming a tool's words. */
export const BROWSING =
  phrases(`do you (?:guys )?(?:have|sell|stock|carry|offer) | have you got | got any | ^anything (?:by|about) | looking for | how much is an? | (?:want|like) to buy |
  haben sie | habt ihr | verkaufen sie | verkauft ihr | ich suche | tienen | tienes | venden | busco | avez vous |
  vendez vous | je cherche | vocês (?:têm|vendem) | procuro | у вас є | чи є | продаєте | шукаю | आपके पास | बेचते`);

/** "Do you have" may ask about parking. These can only ask about goods. */
export const SHOPPING = phrases(
  "sell | stock | carry | buy | how much is | verkauf[a-z]+ | vende[mnz] | продаєте | बेचते",
);

/** They ask for a thing, and are no part of it. */
export const ASKING_FOR = wordSet(`sell stock carry offer got buy available guys today verkaufen verkauft kaufen venden
  comprar vendez acheter vendem продаєте купити बेचते`);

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

export const COMPLAINT =
  wordSet(`still late delayed missing lost stolen broken damaged wrong stuck waiting forgot problem nothing nobody issue running supposed expected
  noch verspätet verloren todavía aún perdido toujours retard perdu ainda atrasado досі загубив अभी देर`);

export const PRAISE =
  wordSet(`good great lovely perfect excellent amazing wonderful beautiful cool nice wow friendly polite helpful fantastic brilliant awesome delicious love happy super toll
  genial perfecto parfait ótimo чудово बढ़िया`);

/** Thanks for something that is already done. */
export const GRATEFUL = phrases(
  "(?:thanks|thank you)(?: so much| a lot)? for | danke für | gracias por | merci pour | дякую за",
);

/** Opens a message that only swaps a value: "and palms?". */
export const ELLIPSIS =
  phrases(`^(?:(?:ok|okay|thanks|no) )?(?:and|or|also|(?:what|how) about|any|i meant?|make (?:it|that)|try|maybe|und|oder|y|o|
  et|ou|e|а|і|और)`);

export const REFUSING = phrases("(?:^|please )(?:dont|do not) | (?:dont|do not) (?:need|want) | no need | bitte nicht");

/** Weighs an action up, and does not ask for it. */
export const UNDECIDED =
  phrases(`(?:i|we) (?:might|may) (?!(?:as well|have|be) )[a-z]+ | thinking (?:of|about) | considering | vielleicht | quizás |
  peut être | talvez | можливо | शायद`);

export const YES = phrases(`^(?:yes|yeah|yep|yup|sure|ok|okay|correct|right|exactly|confirmed|perfect|great|good|fine|
  absolutely|please do|go ahead|(?:that |it |this )?(?:all )?(?:sounds|works|will work|would be)|(?:thats|that is|it is)
  (?:it|right|correct|good|fine|great|perfect)|ja|genau|sí|vale|oui|sim|так|हाँ|हां|जी)`);

/** The assistant reads a request back before it acts. */
export const READS_BACK = phrases(`confirm[a-z]* | verify | correct | (?:that|this) right | right$ | shall i |
  you (?:want|wish|would like) to | youd like | bestätig[a-z]+ | підтверд[^ ]+ | पुष्टि`);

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
