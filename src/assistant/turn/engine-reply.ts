// Words the built-in engine's reply: what it found, the question that it asks, or what it offers instead.
import type { Option } from "../../engine/index.js";
import type { OfferedChoice, Question } from "../../protocol/history.js";
import { MOST_CHOICES } from "../../protocol/turn-event.js";
import { openChoices } from "../choices.js";
import type { Findings, Instead, Move } from "../proposer.js";
import { memberChoices, optionChoices, personChoice, recordChoices, toolChoice } from "../wording/choice-labels.js";
import { citationsOf } from "../wording/citations.js";
import { questionText } from "../wording/question.js";
import { offerPerson } from "./handoff.js";
import type { OpenTurn } from "./log.js";
import { describeCalls, showLooks } from "./record.js";

/** More tools and articles than this are more to read than to type. */
const MOST_OPTIONS = 4;

/** Says what the turn's calls found and quotes its passages. Gives whether there was any of either. */
export function sayFindings(turn: OpenTurn, { looks = [], quotes = [], taken = [] }: Partial<Findings> = {}): boolean {
  const { setup, log } = turn;
  showLooks(turn, looks);
  const calls = log.takeUntold();
  // An empty result that was then found in translation is not worth a line.
  const full = calls.filter(({ result }) => result.ok && !result.empty);
  describeCalls(turn, full.length > 0 ? full : calls.slice(-1));
  const passages = quotes.flatMap(({ question, ...name }) => {
    const passage = setup.knowledge.section(name);
    if (passage) log.output.sayOnce(setup.knowledge.quote(passage, question));
    return passage ?? [];
  });
  log.cite(citationsOf(passages));
  for (const record of taken) log.output.say(recordChoices(turn, [record], record.question)[0]?.label ?? "");
  return calls.length + passages.length > 0;
}

/** After an answer that may be the wrong one: what else may have been meant, and a person. */
export function offerRelated(turn: OpenTurn, related: Option[][] = []): void {
  const { setup, phrases, log } = turn;
  const told = log.calls.filter(({ quiet }) => !quiet);
  const foundNothing =
    told.length > 0 && told.every(({ result }) => (result.ok ? result.empty : !/rule|team/.test(result.code)));
  if (foundNothing && setup.handoff && !log.waits && !log.hasWritten) {
    offerPerson(turn);
    return;
  }
  const choices = optionChoices(turn, related.flat().slice(0, MOST_OPTIONS));
  if (related.length === 0 || log.waits || log.hasWritten || (choices.length === 0 && !setup.handoff)) return;
  log.output.say(phrases.ifNotThat);
  log.offer([...choices, ...(setup.handoff ? [personChoice(turn)] : [])]);
  const asked = whichTool(choices);
  if (asked) log.waitFor({ asked });
}

/** The question that choices put, if there are tools among them. */
function whichTool(choices: OfferedChoice[]): Question | undefined {
  const tools = choices.flatMap(({ request }) =>
    request && Object.keys(request.arguments).length === 0 ? request.tool : [],
  );
  return tools.length > 0 ? { missing: [], candidates: [...new Set(tools)] } : undefined;
}

export function ask(
  turn: OpenTurn,
  {
    question,
    records = [],
    byName,
    rejected,
  }: Pick<Move & { action: "ask" }, "question" | "records" | "byName" | "rejected">,
): void {
  const { phrases, log } = turn;
  const choices = [
    ...recordChoices(turn, records, question),
    ...(question.candidates ?? []).map((tool) => toolChoice(turn, tool)),
  ];
  const members = memberChoices(turn, question);
  if (choices.length > 0)
    log.output.say(choices.length > MOST_CHOICES ? `${phrases.which} ${phrases.partial}` : phrases.which);
  else log.output.say(byName ? phrases.whichName : questionText(turn, question, rejected, members.length > 0));
  log.offer([...choices, ...members]);
  log.waitFor({ asked: question });
}

/** After the answer to a side question, a write goes on with the question that it had put, and the same records. */
export function askAgain(turn: OpenTurn, question: Question): void {
  const { history, phrases, log } = turn;
  const records = memberChoices(turn, question).length > 0 ? [] : (openChoices(history) ?? []);
  if (!records.some(({ request }) => request?.tool === question.tool)) {
    ask(turn, { question });
    return;
  }
  log.output.say(phrases.which);
  log.offer(records);
  log.waitFor({ asked: question });
}

/** Says that there is no answer, and offers what comes nearest, a ticket for a complaint, and a person. */
export function offerInstead(turn: OpenTurn, { why, options, records }: Instead, closing: string): void {
  const { setup, survey, phrases, log } = turn;
  const tickets = survey.offered.filter(
    ({ name }) =>
      setup.handoff?.ticketTool === name ||
      (!setup.handoff?.ticketTool && (why === "problem" || !setup.handoff) && setup.engine.kindOf(name) === "ticket"),
  );
  const ticket = why === "problem" || !setup.handoff ? tickets.slice(0, 1) : [];
  const near = [...recordChoices(turn, records), ...optionChoices(turn, options.slice(0, MOST_OPTIONS))];
  const choices: OfferedChoice[] = [...near, ...ticket.map(({ name }) => toolChoice(turn, name))];
  const opening = {
    problem: phrases.sorry,
    failed: phrases.lookupFailed,
    not_found: phrases.nothingFound,
    other: near.length > 0 ? phrases.notSure : phrases.unknown,
  }[why];
  log.offer(choices);
  if (choices.length === 0) {
    offerPerson(turn, `${opening} ${closing}`.trim());
    return;
  }
  log.output.say([opening, closing, phrases.mayHelp].filter(Boolean).join(" "));
  if (setup.handoff) log.offer([personChoice(turn)]);
  const asked = whichTool(choices);
  if (asked || setup.handoff) log.waitFor({ ...(asked && { asked }), ...(setup.handoff && { offer: "person" }) });
}
