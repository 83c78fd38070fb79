/** What the channel itself says. */
export type Line =
  | "greeting"
  | "filler"
  | "approvalKeys"
  | "codeKeys"
  | "listenAgain"
  | "hold"
  | "trouble"
  | "cutOff"
  | "stillHere"
  | "goodbye"
  | "heardAddress"
  | "isRight"
  | "spellAddress";

export interface VoicePhrases extends Record<Line, string> {
  /** The voice that says them where there is no socket. */
  tag: string;
  /** `{}` stands for the choices. */
  sayChoice: string;
  /** `{}` stands for one choice, and `#` for its number. The first tells how to pick, and the second is for the rest. */
  keyChoice: [first: string, next: string];
  /** What a caller may say around a choice's number. */
  aroundNumber: string;
  /** Found in a question that asks for an email address. */
  email: string;
  /** The signs in an address. The first of each is said, and all are understood. */
  at: string[];
  dot: string[];
  dash: string[];
  underscore: string[];
  /** From 0 to 9. */
  digits: string;
  /** The words for twice and three times, as in "double seven". */
  repeats: [string, string];
}

const en: VoicePhrases = {
  tag: "en-US",
  greeting: "Hello, this is an automated assistant. How can I help?",
  filler: "One moment, please.",
  approvalKeys: "Say yes or press 1. Say no or press 2.",
  sayChoice: "You can say: {}.",
  keyChoice: ["For {}, say or press #.", "For {}, #."],
  aroundNumber: "number|option|please",
  codeKeys: "Say the six digits, or type them on the keypad.",
  listenAgain: "Please hear this to the end before you answer.",
  hold: "Please hold the line.",
  trouble: "Sorry, I couldn't take that in. Please try again in a moment.",
  cutOff: "Sorry, we can't take your call right now. Please call again later.",
  stillHere: "I'm still here. If I hear nothing, I'll end the call in a minute.",
  goodbye: "I haven't heard anything, so I'll end the call now. Goodbye.",
  heardAddress: "I heard:",
  isRight: "Is that right?",
  spellAddress: "Please spell your email address, letter by letter.",
  email: "mail",
  at: ["at"],
  dot: ["dot", "period"],
  dash: ["dash", "hyphen"],
  underscore: ["underscore"],
  digits: "zero|oh one two three four five six seven eight nine",
  repeats: ["double", "triple|treble"],
};

const CATALOGUES: Record<string, VoicePhrases> = {
  en,
  de: {
    tag: "de-DE",
    greeting: "Guten Tag, hier spricht ein automatischer Assistent. Wie kann ich helfen?",
    filler: "Einen Moment, bitte.",
    approvalKeys: "Sagen Sie ja oder drücken Sie die 1. Sagen Sie nein oder drücken Sie die 2.",
    sayChoice: "Sie können sagen: {}.",
    keyChoice: ["Für {} sagen oder drücken Sie die #.", "Für {} die #."],
    aroundNumber: "die|nummer|option|bitte",
    codeKeys: "Nennen Sie die sechs Ziffern oder geben Sie sie über die Tastatur ein.",
    listenAgain: "Bitte hören Sie bis zum Ende zu, bevor Sie antworten.",
    hold: "Bitte bleiben Sie in der Leitung.",
    trouble: "Das konnte ich leider nicht aufnehmen. Bitte versuchen Sie es gleich noch einmal.",
    cutOff: "Wir können Ihren Anruf gerade leider nicht annehmen. Bitte rufen Sie später wieder an.",
    stillHere: "Ich bin noch da. Wenn ich nichts höre, beende ich den Anruf in einer Minute.",
    goodbye: "Ich habe nichts gehört und beende jetzt den Anruf. Auf Wiederhören.",
    heardAddress: "Ich habe verstanden:",
    isRight: "Ist das richtig?",
    spellAddress: "Bitte buchstabieren Sie Ihre E-Mail-Adresse.",
    email: "mail",
    at: ["at", "ät"],
    dot: ["Punkt"],
    dash: ["Bindestrich", "minus"],
    underscore: ["Unterstrich"],
    digits: "null eins zwei|zwo drei vier fünf sechs sieben acht neun",
    repeats: ["doppel", "dreifach"],
  },
  es: {
    tag: "es-ES",
    greeting: "Hola, le habla un asistente automático. ¿En qué puedo ayudarle?",
    filler: "Un momento, por favor.",
    approvalKeys: "Diga sí o pulse 1. Diga no o pulse 2.",
    sayChoice: "Puede decir: {}.",
    keyChoice: ["Para {}, diga o pulse #.", "Para {}, #."],
    aroundNumber: "el|la|número|opción|por favor",
    codeKeys: "Diga los seis dígitos o márquelos en el teclado.",
    listenAgain: "Escuche hasta el final antes de responder.",
    hold: "No cuelgue, por favor.",
    trouble: "Lo siento, no he podido procesarlo. Inténtelo de nuevo en un momento.",
    cutOff: "Lo sentimos, ahora no podemos atender su llamada. Llame más tarde.",
    stillHere: "Sigo aquí. Si no oigo nada, terminaré la llamada en un minuto.",
    goodbye: "No he oído nada, así que termino la llamada. Adiós.",
    heardAddress: "He entendido:",
    isRight: "¿Es correcto?",
    spellAddress: "Deletree su correo electrónico, letra por letra.",
    email: "mail|correo",
    at: ["arroba"],
    dot: ["punto"],
    dash: ["guion", "guión"],
    underscore: ["guion bajo", "guión bajo"],
    digits: "cero uno dos tres cuatro cinco seis siete ocho nueve",
    repeats: ["doble", "triple"],
  },
  fr: {
    tag: "fr-FR",
    greeting: "Bonjour, je suis un assistant automatique. Comment puis-je vous aider ?",
    filler: "Un instant, s'il vous plaît.",
    approvalKeys: "Dites oui ou tapez 1. Dites non ou tapez 2.",
    sayChoice: "Vous pouvez dire : {}.",
    keyChoice: ["Pour {}, dites ou tapez #.", "Pour {}, #."],
    aroundNumber: "le|numéro|option|choix|s['’]il vous plaît",
    codeKeys: "Dites les six chiffres ou tapez-les sur le clavier.",
    listenAgain: "Veuillez écouter jusqu'au bout avant de répondre.",
    hold: "Merci de rester en ligne.",
    trouble: "Désolé, je n'ai pas pu traiter cela. Réessayez dans un instant.",
    cutOff: "Désolé, nous ne pouvons pas prendre votre appel. Veuillez rappeler plus tard.",
    stillHere: "Je suis toujours là. Si je n'entends rien, je raccrocherai dans une minute.",
    goodbye: "Je n'ai rien entendu, je vais donc raccrocher. Au revoir.",
    heardAddress: "J'ai compris :",
    isRight: "Est-ce correct ?",
    spellAddress: "Veuillez épeler votre adresse e-mail, lettre par lettre.",
    email: "mail|courriel|adresse électronique",
    at: ["arobase"],
    dot: ["point"],
    dash: ["tiret"],
    underscore: ["tiret bas"],
    digits: "zéro un deux trois quatre cinq six sept huit neuf",
    repeats: ["double", "triple"],
  },
  pt: {
    tag: "pt-BR",
    greeting: "Olá, sou um assistente automático. Como posso ajudar?",
    filler: "Um momento, por favor.",
    approvalKeys: "Diga sim ou tecle 1. Diga não ou tecle 2.",
    sayChoice: "Pode dizer: {}.",
    keyChoice: ["Para {}, diga ou tecle #.", "Para {}, #."],
    aroundNumber: "o|a|número|opção|por favor",
    codeKeys: "Diga os seis dígitos ou digite-os no teclado.",
    listenAgain: "Ouça até o fim antes de responder.",
    hold: "Aguarde na linha, por favor.",
    trouble: "Desculpe, não consegui processar isso. Tente novamente daqui a pouco.",
    cutOff: "Desculpe, não podemos atender agora. Ligue mais tarde.",
    stillHere: "Continuo aqui. Se eu não ouvir nada, vou encerrar a chamada em um minuto.",
    goodbye: "Não ouvi nada, por isso vou encerrar a chamada. Até logo.",
    heardAddress: "Entendi:",
    isRight: "Está correto?",
    spellAddress: "Soletre o seu e-mail, letra por letra.",
    email: "mail|correio",
    at: ["arroba"],
    dot: ["ponto"],
    dash: ["hífen", "traço"],
    underscore: ["sublinhado", "underline"],
    digits: "zero um dois três quatro cinco seis|meia sete oito nove",
    repeats: ["duplo", "triplo"],
  },
  uk: {
    tag: "uk-UA",
    greeting: "Вітаю, це автоматичний помічник. Чим можу допомогти?",
    filler: "Хвилинку, будь ласка.",
    approvalKeys: "Скажіть так або натисніть 1. Скажіть ні або натисніть 2.",
    sayChoice: "Можете сказати: {}.",
    keyChoice: ["{} — скажіть або натисніть #.", "{} — #."],
    aroundNumber: "номер|варіант|будь ласка",
    codeKeys: "Назвіть шість цифр або введіть їх на клавіатурі.",
    listenAgain: "Будь ласка, дослухайте до кінця, перш ніж відповідати.",
    hold: "Будь ласка, залишайтеся на лінії.",
    trouble: "Вибачте, не вдалося це обробити. Спробуйте ще раз за мить.",
    cutOff: "Вибачте, зараз ми не можемо прийняти дзвінок. Зателефонуйте пізніше.",
    stillHere: "Я на лінії. Якщо нічого не почую, завершу дзвінок за хвилину.",
    goodbye: "Нічого не чути, тому я завершую дзвінок. До побачення.",
    heardAddress: "Перевірмо адресу:",
    isRight: "Усе правильно?",
    spellAddress: "Будь ласка, продиктуйте електронну адресу по літерах.",
    email: "mail|пошт|мейл|електронн",
    at: ["равлик", "собачка"],
    dot: ["крапка"],
    dash: ["дефіс"],
    underscore: ["підкреслення"],
    digits: "нуль один два три чотири п['’ʼ]ять шість сім вісім дев['’ʼ]ять",
    repeats: ["двічі", "тричі"],
  },
  hi: {
    tag: "hi-IN",
    greeting: "नमस्ते, यह एक स्वचालित सहायक है। बताइए, क्या मदद चाहिए?",
    filler: "कृपया एक पल रुकें।",
    approvalKeys: "हाँ कहें या 1 दबाएँ। नहीं कहें या 2 दबाएँ।",
    sayChoice: "आप कह सकते हैं: {}।",
    keyChoice: ["{} के लिए # कहें या दबाएँ।", "{} के लिए #।"],
    aroundNumber: "नंबर|विकल्प|कृपया",
    codeKeys: "छह अंक बोलें, या कीपैड पर दबाएँ।",
    listenAgain: "कृपया जवाब देने से पहले पूरी बात सुनें।",
    hold: "कृपया लाइन पर बने रहें।",
    trouble: "माफ़ कीजिए, यह दर्ज नहीं हो सका। कृपया थोड़ी देर में फिर कोशिश करें।",
    cutOff: "माफ़ कीजिए, अभी आपकी कॉल नहीं ली जा सकती। कृपया बाद में कॉल करें।",
    stillHere: "कॉल अभी चालू है। कुछ सुनाई न देने पर एक मिनट में कॉल समाप्त हो जाएगी।",
    goodbye: "कुछ सुनाई नहीं दिया, इसलिए कॉल अब समाप्त की जा रही है। नमस्ते।",
    heardAddress: "मैंने सुना:",
    isRight: "क्या यह सही है?",
    spellAddress: "कृपया अपना ईमेल पता एक-एक अक्षर करके बताएँ।",
    email: "mail|मेल",
    at: ["ऐट", "at"],
    dot: ["डॉट", "dot"],
    dash: ["डैश"],
    underscore: ["अंडरस्कोर"],
    digits: "शून्य एक दो तीन चार पाँच|पांच छह सात आठ नौ",
    repeats: ["डबल|double", "ट्रिपल|triple"],
  },
};

export function voicePhrases(language: string): VoicePhrases {
  return CATALOGUES[new Intl.Locale(language).language] ?? en;
}
