import { knownTimeZone } from "../../call/time-zone.js";
import { newTextOf, shortAnswerOf } from "../../extract/mail-text.js";
import type { OfferedChoice } from "../../protocol/history.js";
import { matchLanguage } from "../../protocol/language.js";
import { isVerification, type Waiting, waitingIn } from "../../protocol/waiting.js";
import type { ReplyInput } from "../assistant-interface.js";
import { pickedIn, wasOffered } from "../choices.js";
import { checkHistory } from "../history/check.js";
import { languageIn } from "../history/read.js";
import { detectLanguage } from "../phrases/detect-language.js";
import { phrasesFor } from "../phrases/index.js";
import { type Answer, actionOf, readAnswer } from "../phrases/plain-answer.js";
import { routeValues, screenAt } from "../screens.js";
import type { Setup } from "../setup.js";
import { checkInput } from "./input.js";
import { type OpenTurn, TurnLog } from "./log.js";

/** Checks the input, adds the visitor's message to the history, and runs `work` within the turn's time limit. */
export async function withTurn<Result>(
  setup: Setup,
  input: ReplyInput,
  work: (turn: OpenTurn) => Promise<Result>,
): Promise<Result> {
  checkInput(input, setup.limits);
  checkHistory(input.history ?? []);
  const { turnMs } = setup.limits;
  const stop = new AbortController();
  const abort = (): void => stop.abort(input.signal?.reason);
  const timer = setTimeout(() => stop.abort(new Error(`The turn took longer than ${turnMs} ms.`)), turnMs);
  input.signal?.addEventListener("abort", abort);
  try {
    const language = await visitorsLanguage(setup, input);
    const turn = openTurn(setup, input, stop.signal, language);
    const { phrases, waiting, context, picked } = turn;
    // A button that is pressed while the team has the conversation is no message to answer later.
    const pressed = waiting.for !== "person" && input.confirm && (input.confirm.approved ? phrases.yes : phrases.no);
    const content = picked?.label ?? input.text?.toWellFormed() ?? pressed;
    const at = context.now.toISOString();
    if (content)
      turn.log.addEntry({ role: "user", content, ...(language && { language }), at, ...(picked && { picked: true }) });
    return await work(turn);
  } finally {
    clearTimeout(timer);
    input.signal?.removeEventListener("abort", abort);
  }
}

/** Gathers the facts of a turn. `spoken` is the visitor's language, if it is known. */
export function openTurn(setup: Setup, input: ReplyInput, signal: AbortSignal, spoken?: string): OpenTurn {
  const { toolbox, screens } = setup;
  const { history = [], context: given = {} } = input;
  const language = spoken ?? toolbox.languages[0] ?? "en";
  const screenName = given.screen ?? (given.url ? screenAt(screens, given.url)?.name : undefined);
  const screen = screens.find(({ name }) => name === screenName);
  const context = {
    ...given,
    now: given.now ?? new Date(toolbox.runtime.now()),
    language,
    screen: screenName,
    timeZone: given.timeZone && knownTimeZone(given.timeZone),
  };
  const waiting = waitingIn(history);
  const picked = pickedBy(input);
  const facts = {
    setup,
    input,
    history,
    waiting,
    context,
    screen,
    route: screen && given.url ? routeValues(screen, given.url) : {},
    survey: toolbox.survey(context),
    phrases: phrasesFor([language, ...toolbox.languages], context.channel),
    answer: picked ? undefined : answerIn(setup, input, waiting, language),
    picked,
    signal,
  };
  return { ...facts, log: new TurnLog(facts) };
}

/** The language that the caller states, or else that of the message, or else that of the conversation. */
async function visitorsLanguage({ toolbox }: Setup, input: ReplyInput): Promise<string | undefined> {
  const { text, history = [], context } = input;
  if (context?.language) return context.language;
  const earlier = languageIn(history);
  // A label is in the language of the owner's data.
  if (pickedBy(input)) return earlier;
  const detected = text && (await detectLanguage(text.toWellFormed(), earlier, toolbox.languages));
  // The workspace's own spelling, such as pt-BR, says more than what was detected.
  return detected ? (matchLanguage(detected, toolbox.languages) ?? detected) : earlier;
}

function answerIn({ tools }: Setup, input: ReplyInput, waiting: Waiting, language: string): Answer | undefined {
  if (!input.text || (waiting.for !== "approval" && waiting.for !== "choice" && !isVerification(waiting)))
    return undefined;
  const text = ownWords(input);
  if (waiting.for !== "approval") return readAnswer(text, language);
  const tool = tools.get(waiting.approval.tool);
  const answer = readAnswer(
    text,
    language,
    actionOf(waiting.approval, tool?.displayName, tool?.translations, language),
  );
  // A button of an earlier reply can still be pressed, and must not approve anything.
  return (answer === "yes" || answer === "yes_and") && wasOffered(input.history ?? [], text) ? "unclear" : answer;
}

function pickedBy({ text = "", history = [], context }: ReplyInput): OfferedChoice | undefined {
  return pickedIn(history, context?.channel === "email" ? shortAnswerOf(text, context.visitor?.name) : text);
}

/** The message, without the thread that a mail quotes. */
function ownWords({ text = "", context }: ReplyInput): string {
  return context?.channel === "email" ? newTextOf(text) : text;
}
