import type { Change } from "./change.js";
import { phrasesIn } from "./language.js";

/** The server's own lines. `{}` stands for the masked address, or in a subject for the name of the business. */
interface ServerPhrases {
  ask: string;
  sent: string;
  sentOnCall: string;
  /** Follows `sent`, and each reply while the code is awaited. */
  noCode: string;
  wrong: string;
  spent: string;
  tooMany: string;
  notSent: string;
  verified: string;
  unavailable: string;
  nothingDone: string;
  /** Opens a list of choices. WhatsApp takes 20 characters. */
  choose: string;
  /** In these six, `{}` stands for the name of the tool. */
  teamDone: string;
  teamNotDone: string;
  teamDeclined: string;
  teamLapsed: string;
  teamChanged: string;
  teamUnknown: string;
  teamSubject: string;
  subject: string;
  mail: string;
}

const en: ServerPhrases = {
  ask: "What is your email address? I'll send a 6-digit code to it.",
  sent: "I've sent a code to {}. Please enter it here within 10 minutes.",
  sentOnCall: "I've sent a code to {}. It works for 10 minutes.",
  noCode: "No code, or the wrong address? Give me your email address again for a new code, or ask for a person.",
  wrong: "That code isn't right. Please try again.",
  spent: "That code no longer works. Give me your email address again for a new one.",
  tooMany: "Too many codes have been asked for. Please try again later.",
  notSent: "I couldn't send the code. Please check the address and give it to me again.",
  verified: "Thank you, you're verified.",
  unavailable: "I can't verify you in this conversation. Please sign in on our website, or ask for a person.",
  nothingDone: "The request that was waiting for your yes is closed. Nothing was done.",
  choose: "Choose",
  teamDone: "Our team approved your request “{}”, and it is done.",
  teamNotDone: "Your request “{}” is closed. Nothing was done.",
  teamDeclined: "Our team declined your request “{}”. Nothing was done.",
  teamLapsed: "Our team did not decide on your request “{}” in time, so it has lapsed. Nothing was done.",
  teamChanged:
    "Something changed while your request “{}” was waiting, so nothing was done. Please ask again if you still want it.",
  teamUnknown: "I can't tell whether your request “{}” was carried out. Our team will check.",
  teamSubject: "Your request to {}",
  subject: "Your code for {}",
  mail: "Enter this code in your conversation with us. It works for 10 minutes. Give it to nobody else, and if you didn't ask for it, ignore this email.",
};

const CATALOGUES: Record<string, ServerPhrases> = {
  en,
  de: {
    ask: "Wie lautet Ihre E-Mail-Adresse? Ich sende Ihnen einen 6-stelligen Code.",
    sent: "Ich habe einen Code an {} gesendet. Bitte geben Sie ihn innerhalb von 10 Minuten hier ein.",
    sentOnCall: "Ich habe einen Code an {} gesendet. Er gilt 10 Minuten.",
    noCode:
      "Kein Code oder falsche Adresse? Nennen Sie mir Ihre E-Mail-Adresse noch einmal, um einen neuen Code zu erhalten, oder fragen Sie nach einer Person.",
    wrong: "Der Code stimmt nicht. Bitte versuchen Sie es noch einmal.",
    spent: "Dieser Code gilt nicht mehr. Nennen Sie mir Ihre E-Mail-Adresse noch einmal, um einen neuen zu erhalten.",
    tooMany: "Es wurden zu viele Codes angefordert. Bitte versuchen Sie es später erneut.",
    notSent: "Ich konnte den Code nicht senden. Bitte prüfen Sie die Adresse und nennen Sie sie noch einmal.",
    verified: "Danke, Ihre Identität ist bestätigt.",
    unavailable:
      "Hier kann ich Ihre Identität nicht prüfen. Bitte melden Sie sich auf unserer Website an oder fragen Sie nach einer Person.",
    nothingDone: "Die Anfrage, die auf Ihre Bestätigung wartete, ist geschlossen. Es wurde nichts ausgeführt.",
    choose: "Auswählen",
    teamDone: "Unser Team hat Ihre Anfrage „{}“ genehmigt, und sie wurde ausgeführt.",
    teamNotDone: "Ihre Anfrage „{}“ ist geschlossen. Es wurde nichts ausgeführt.",
    teamDeclined: "Unser Team hat Ihre Anfrage „{}“ abgelehnt. Es wurde nichts ausgeführt.",
    teamLapsed:
      "Unser Team hat über Ihre Anfrage „{}“ nicht rechtzeitig entschieden, daher ist sie verfallen. Es wurde nichts ausgeführt.",
    teamChanged:
      "Während Ihre Anfrage „{}“ wartete, hat sich etwas geändert. Es wurde nichts ausgeführt. Bitte fragen Sie erneut, wenn Sie es weiterhin möchten.",
    teamUnknown: "Ich kann nicht sagen, ob Ihre Anfrage „{}“ ausgeführt wurde. Unser Team prüft das.",
    teamSubject: "Ihre Anfrage an {}",
    subject: "Ihr Code für {}",
    mail: "Geben Sie diesen Code in Ihrem Gespräch mit uns ein. Er gilt 10 Minuten. Geben Sie ihn nicht weiter. Wenn Sie ihn nicht angefordert haben, ignorieren Sie diese E-Mail.",
  },
  es: {
    ask: "¿Cuál es su correo electrónico? Le enviaré un código de 6 dígitos.",
    sent: "He enviado un código a {}. Escríbalo aquí antes de 10 minutos.",
    sentOnCall: "He enviado un código a {}. Es válido durante 10 minutos.",
    noCode:
      "¿No llega el código o la dirección es incorrecta? Indíqueme otra vez su correo para recibir uno nuevo, o pida hablar con una persona.",
    wrong: "El código no es correcto. Inténtelo de nuevo.",
    spent: "Ese código ya no es válido. Indíqueme otra vez su correo para recibir uno nuevo.",
    tooMany: "Se han pedido demasiados códigos. Inténtelo más tarde.",
    notSent: "No he podido enviar el código. Revise la dirección e indíquemela de nuevo.",
    verified: "Gracias, su identidad está verificada.",
    unavailable:
      "No puedo verificar su identidad aquí. Inicie sesión en nuestro sitio web o pida hablar con una persona.",
    nothingDone: "La solicitud que esperaba su confirmación está cerrada. No se ha hecho nada.",
    choose: "Elegir",
    teamDone: "Nuestro equipo ha aprobado su solicitud «{}» y ya está hecha.",
    teamNotDone: "Su solicitud «{}» está cerrada. No se ha hecho nada.",
    teamDeclined: "Nuestro equipo ha rechazado su solicitud «{}». No se ha hecho nada.",
    teamLapsed:
      "Nuestro equipo no ha decidido a tiempo sobre su solicitud «{}», así que ha caducado. No se ha hecho nada.",
    teamChanged:
      "Algo ha cambiado mientras su solicitud «{}» esperaba, así que no se ha hecho nada. Pídalo de nuevo si aún lo desea.",
    teamUnknown: "No puedo saber si su solicitud «{}» se ha realizado. Nuestro equipo lo comprobará.",
    teamSubject: "Su solicitud a {}",
    subject: "Su código para {}",
    mail: "Escriba este código en su conversación con nosotros. Es válido durante 10 minutos. No lo comparta y, si no lo ha pedido, ignore este correo.",
  },
  fr: {
    ask: "Quelle est votre adresse e-mail ? Je vous y enverrai un code à 6 chiffres.",
    sent: "J'ai envoyé un code à {}. Saisissez-le ici dans les 10 minutes.",
    sentOnCall: "J'ai envoyé un code à {}. Il est valable 10 minutes.",
    noCode:
      "Pas de code, ou mauvaise adresse ? Redonnez-moi votre adresse e-mail pour recevoir un nouveau code, ou demandez à parler à une personne.",
    wrong: "Ce code est incorrect. Veuillez réessayer.",
    spent: "Ce code n'est plus valable. Redonnez-moi votre adresse e-mail pour en recevoir un nouveau.",
    tooMany: "Trop de codes ont été demandés. Veuillez réessayer plus tard.",
    notSent: "Je n'ai pas pu envoyer le code. Vérifiez l'adresse et redonnez-la-moi.",
    verified: "Merci, votre identité est confirmée.",
    unavailable:
      "Je ne peux pas vérifier votre identité ici. Connectez-vous sur notre site ou demandez à parler à une personne.",
    nothingDone: "La demande qui attendait votre confirmation est close. Rien n'a été fait.",
    choose: "Choisir",
    teamDone: "Notre équipe a approuvé votre demande « {} », et c'est fait.",
    teamNotDone: "Votre demande « {} » est close. Rien n'a été fait.",
    teamDeclined: "Notre équipe a refusé votre demande « {} ». Rien n'a été fait.",
    teamLapsed: "Notre équipe n'a pas statué à temps sur votre demande « {} », qui a donc expiré. Rien n'a été fait.",
    teamChanged:
      "Quelque chose a changé pendant que votre demande « {} » attendait, donc rien n'a été fait. Redemandez si vous le souhaitez toujours.",
    teamUnknown: "Je ne peux pas dire si votre demande « {} » a été exécutée. Notre équipe va vérifier.",
    teamSubject: "Votre demande auprès de {}",
    subject: "Votre code pour {}",
    mail: "Saisissez ce code dans votre conversation avec nous. Il est valable 10 minutes. Ne le communiquez à personne et, si vous ne l'avez pas demandé, ignorez cet e-mail.",
  },
  pt: {
    ask: "Qual é o seu e-mail? Vou enviar um código de 6 dígitos.",
    sent: "Enviei um código para {}. Escreva-o aqui dentro de 10 minutos.",
    sentOnCall: "Enviei um código para {}. É válido por 10 minutos.",
    noCode:
      "O código não chegou ou o endereço está errado? Indique o seu e-mail outra vez para receber um novo, ou peça para falar com uma pessoa.",
    wrong: "O código não está correto. Tente novamente.",
    spent: "Esse código já não é válido. Indique o seu e-mail outra vez para receber um novo.",
    tooMany: "Foram pedidos muitos códigos. Tente novamente mais tarde.",
    notSent: "Não consegui enviar o código. Verifique o endereço e indique-o outra vez.",
    verified: "Obrigado, a sua identidade está confirmada.",
    unavailable:
      "Não posso confirmar a sua identidade aqui. Entre na sua conta no nosso site ou peça para falar com uma pessoa.",
    nothingDone: "O pedido que aguardava a sua confirmação foi encerrado. Nada foi feito.",
    choose: "Escolher",
    teamDone: "A nossa equipe aprovou o seu pedido “{}”, e ele foi concluído.",
    teamNotDone: "O seu pedido “{}” foi encerrado. Nada foi feito.",
    teamDeclined: "A nossa equipe recusou o seu pedido “{}”. Nada foi feito.",
    teamLapsed: "A nossa equipe não decidiu a tempo sobre o seu pedido “{}”, por isso ele expirou. Nada foi feito.",
    teamChanged:
      "Algo mudou enquanto o seu pedido “{}” aguardava, por isso nada foi feito. Peça novamente se ainda quiser.",
    teamUnknown: "Não consigo saber se o seu pedido “{}” foi realizado. A nossa equipe vai verificar.",
    teamSubject: "O seu pedido a {}",
    subject: "O seu código para {}",
    mail: "Escreva este código na conversa com a nossa equipe. É válido por 10 minutos. Não o dê a ninguém e, se não o pediu, ignore este e-mail.",
  },
  uk: {
    ask: "Яка ваша електронна адреса? Я надішлю на неї 6-значний код.",
    sent: "Код надіслано на {}. Введіть його тут протягом 10 хвилин.",
    sentOnCall: "Код надіслано на {}. Він діє 10 хвилин.",
    noCode:
      "Немає коду або адреса неправильна? Вкажіть електронну адресу ще раз, щоб отримати новий код, або попросіть покликати людину.",
    wrong: "Код неправильний. Спробуйте ще раз.",
    spent: "Цей код більше не діє. Вкажіть електронну адресу ще раз, щоб отримати новий.",
    tooMany: "Запитано забагато кодів. Спробуйте пізніше.",
    notSent: "Не вдалося надіслати код. Перевірте адресу та вкажіть її ще раз.",
    verified: "Дякую, вашу особу підтверджено.",
    unavailable: "Тут я не можу підтвердити вашу особу. Увійдіть на нашому сайті або попросіть покликати людину.",
    nothingDone: "Запит, що чекав на ваше підтвердження, закрито. Нічого не виконано.",
    choose: "Вибрати",
    teamDone: "Наша команда схвалила ваш запит «{}», і його виконано.",
    teamNotDone: "Ваш запит «{}» закрито. Нічого не виконано.",
    teamDeclined: "Наша команда відхилила ваш запит «{}». Нічого не виконано.",
    teamLapsed: "Наша команда не встигла розглянути ваш запит «{}», тому його термін минув. Нічого не виконано.",
    teamChanged:
      "Поки ваш запит «{}» чекав, дещо змінилося, тому нічого не виконано. Якщо це ще потрібно, попросіть знову.",
    teamUnknown: "Не можу сказати, чи виконано ваш запит «{}». Наша команда це перевірить.",
    teamSubject: "Ваш запит до {}",
    subject: "Ваш код для {}",
    mail: "Введіть цей код у розмові з нами. Він діє 10 хвилин. Нікому його не повідомляйте, а якщо ви його не запитували, проігноруйте цей лист.",
  },
  hi: {
    ask: "आपका ईमेल पता क्या है? उस पर 6 अंकों का कोड भेजा जाएगा।",
    sent: "{} पर कोड भेज दिया है। कृपया 10 मिनट के अंदर उसे यहाँ लिखें।",
    sentOnCall: "{} पर कोड भेज दिया है। यह 10 मिनट तक मान्य है।",
    noCode: "कोड नहीं मिला, या पता गलत है? नया कोड पाने के लिए अपना ईमेल पता फिर से बताएँ, या किसी व्यक्ति से बात करने को कहें।",
    wrong: "यह कोड सही नहीं है। कृपया फिर से कोशिश करें।",
    spent: "यह कोड अब मान्य नहीं है। नया कोड पाने के लिए अपना ईमेल पता फिर से बताएँ।",
    tooMany: "बहुत सारे कोड माँगे जा चुके हैं। कृपया बाद में कोशिश करें।",
    notSent: "कोड भेजा नहीं जा सका। कृपया पता जाँचकर फिर से बताएँ।",
    verified: "धन्यवाद, आपकी पहचान सत्यापित हो गई है।",
    unavailable: "यहाँ आपकी पहचान सत्यापित नहीं हो सकती। कृपया हमारी वेबसाइट पर साइन इन करें या किसी व्यक्ति से बात करने को कहें।",
    nothingDone: "जो अनुरोध आपकी पुष्टि की प्रतीक्षा में था, वह बंद हो गया है। कुछ भी नहीं किया गया।",
    choose: "चुनें",
    teamDone: "हमारी टीम ने आपका अनुरोध “{}” मंज़ूर कर दिया है, और यह पूरा हो गया है।",
    teamNotDone: "आपका अनुरोध “{}” बंद हो गया है। कुछ भी नहीं किया गया।",
    teamDeclined: "हमारी टीम ने आपका अनुरोध “{}” अस्वीकार कर दिया है। कुछ भी नहीं किया गया।",
    teamLapsed: "हमारी टीम आपके अनुरोध “{}” पर समय पर फ़ैसला नहीं कर सकी, इसलिए उसकी अवधि समाप्त हो गई। कुछ भी नहीं किया गया।",
    teamChanged:
      "आपके अनुरोध “{}” की प्रतीक्षा के दौरान कुछ बदल गया, इसलिए कुछ भी नहीं किया गया। अगर आप अब भी चाहते हैं, तो फिर से कहें।",
    teamUnknown: "यह पता नहीं चल सका कि आपका अनुरोध “{}” पूरा हुआ या नहीं। हमारी टीम इसकी जाँच करेगी।",
    teamSubject: "{} से आपका अनुरोध",
    subject: "{} के लिए आपका कोड",
    mail: "यह कोड हमारे साथ अपनी बातचीत में लिखें। यह 10 मिनट तक मान्य है। इसे किसी को न बताएँ, और अगर आपने इसे नहीं माँगा था, तो इस ईमेल को अनदेखा करें।",
  },
};

export type PhraseName = keyof ServerPhrases;

export async function phrase({ tx, conversation }: Change, name: PhraseName, value = ""): Promise<string> {
  const { language } = await phrasesIn(tx, conversation);
  return (CATALOGUES[language] ?? en)[name].replace("{}", () => value);
}
