import type { Change } from "../../conversations/change.js";
import { phrasesIn } from "../../conversations/language.js";
import { postMessage } from "../../conversations/messages.js";

type Notices = Record<"onlyText" | "tooLong", string>;

const en: Notices = {
  onlyText: "I can only read text. Please write what you need, or ask for a person.",
  tooLong: "That is too long for me to read. Please send a shorter message, or ask for a person.",
};

const CATALOGUES: Record<string, Notices> = {
  en,
  de: {
    onlyText: "Ich kann nur Text lesen. Bitte schreiben Sie, was Sie brauchen, oder fragen Sie nach einer Person.",
    tooLong: "Das ist zu lang für mich. Bitte senden Sie eine kürzere Nachricht oder fragen Sie nach einer Person.",
  },
  es: {
    onlyText: "Solo puedo leer texto. Escriba lo que necesita o pida hablar con una persona.",
    tooLong: "Es demasiado largo para mí. Envíe un mensaje más corto o pida hablar con una persona.",
  },
  fr: {
    onlyText: "Je ne peux lire que du texte. Écrivez votre demande ou demandez à parler à une personne.",
    tooLong: "C'est trop long pour moi. Envoyez un message plus court ou demandez à parler à une personne.",
  },
  pt: {
    onlyText: "Só consigo ler texto. Escreva o que precisa ou peça para falar com uma pessoa.",
    tooLong: "É longo demais para mim. Envie uma mensagem mais curta ou peça para falar com uma pessoa.",
  },
  uk: {
    onlyText: "Я можу читати лише текст. Напишіть, що вам потрібно, або попросіть покликати людину.",
    tooLong: "Це задовге повідомлення. Надішліть коротше або попросіть покликати людину.",
  },
  hi: {
    onlyText: "यहाँ केवल लिखा हुआ संदेश पढ़ा जा सकता है। कृपया अपनी बात लिखें, या किसी व्यक्ति से बात करने को कहें।",
    tooLong: "यह संदेश बहुत लंबा है। कृपया छोटा संदेश भेजें, या किसी व्यक्ति से बात करने को कहें।",
  },
};

/** Answers a message that no turn will. */
export async function notice(change: Change, name: keyof Notices): Promise<void> {
  const { tx, conversation } = change;
  const { language } = await phrasesIn(tx, conversation);
  await postMessage(change, { role: "assistant", text: (CATALOGUES[language] ?? en)[name] });
}
