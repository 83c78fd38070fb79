import { matchLanguage } from "../../call/language.js";
import { newTextOf } from "../../extract/mail-text.js";
import { languageIn, standingRequest } from "../history/read.js";
import { detectLanguage } from "../phrases/detect-language.js";
import { phrasesFor } from "../phrases/index.js";
import { plainAnswer } from "../phrases/plain-answer.js";
import { addEntry, type TurnState } from "./state.js";

/** Takes in what the visitor did: finds the message to answer and its language, and adds it to the history. */
export async function listen(turn: TurnState): Promise<void> {
  const { input, history, context, standing, text } = turn;
  if (input.resume) return takeWaitingMessage(turn);

  const { languages } = turn.setup.toolbox;
  let language = input.context?.language || languageIn(history);
  if (text && !input.context?.language) {
    const detected = await detectLanguage(text, language, languages);
    // The workspace's own spelling, such as pt-BR, says more than what was detected.
    if (detected) language = matchLanguage(detected, languages) ?? detected;
  }
  if (language && language !== context.language) {
    context.language = turn.trace.language = language;
    turn.phrases = phrasesFor([language, ...languages]);
  }
  if (text && (standing?.approval || standing?.offer)) {
    turn.answer = plainAnswer(context.channel === "email" ? newTextOf(text) : text, context.language);
  }
  const content = text || (input.confirm?.approved ? turn.phrases.yes : turn.phrases.no);
  addEntry(turn, { role: "user", content, ...(language && { language }), at: turn.now.toISOString() });
}

function takeWaitingMessage(turn: TurnState): void {
  const { history, standing } = turn;
  const index = history.findLastIndex(({ role }) => role === "user");
  const waiting = history[index];
  if (!standing?.needsVerification || waiting?.role !== "user") return;
  turn.outcome.needsVerification = false;
  turn.text = waiting.content;
  turn.earlier = history.slice(0, index);
  turn.standing = standingRequest(turn.earlier);
}
