import { randomUUID } from "node:crypto";
import type { ReplyFault } from "../../reply-check/index.js";
import { engineProposer, likelyQuestion, needsNoModel } from "../engine-proposer.js";
import type { Verdict } from "../gate/call.js";
import { judgeRound } from "../gate/round.js";
import { isCallOf } from "../history/read.js";
import { faultFeedback, roundFeedback, toolsFeedback } from "../model/feedback.js";
import { withChoices } from "../model/markers.js";
import { modelProposer } from "../model/proposer.js";
import { ModelSession } from "../model/session.js";
import { translatedArguments } from "../model/translate.js";
import { isQuestion } from "../phrases/plain-answer.js";
import type { Move } from "../proposer.js";
import type { Binding, DraftMessage, TurnView } from "../turn-view.js";
import { promising } from "../wording/result.js";
import { actionName } from "../wording/tool-texts.js";
import { requestApproval } from "./approval.js";
import { bindMore } from "./bind.js";
import { CheckedReply } from "./checked-reply.js";
import { type Ending, endTurn, sayUndone } from "./end.js";
import { sayFindings } from "./engine-reply.js";
import type { OpenTurn } from "./log.js";
import { messageOf } from "./output.js";
import { searchForModel } from "./passages.js";
import { sendRound } from "./send.js";
import { faultStep, moveStep, verdictStep } from "./trace-steps.js";

/** After this many moves in a row that sent nothing, the model may only write. */
const MOST_IDLE_MOVES = 2;

/** Calls that the gate has judged, of which at least one is to be sent. `text` is what the model wrote before them. */
interface Round {
  action: "round";
  verdicts: Verdict[];
  text?: string;
}

/** The same for a move in which one call is to be put to the visitor. */
type Request = Verdict & { action: "approve" } & Omit<Round, "action">;

/** The loop of a turn: propose, gate, send, and again, until there is a reply. It alone acts on moves and verdicts. */
export class TurnLoop {
  readonly #turn: OpenTurn;
  readonly #exchange: DraftMessage[] = [];
  /** How many of the log's entries the binding already holds. */
  readonly #boundEntries: number;
  readonly #isDryRun: boolean;
  #binding: Binding;
  /** Absent when there is no model, and once the built-in engine has taken over. */
  #model: ModelSession | undefined;
  #roundsLeft: number;
  #idleMoves = 0;
  #faults = 0;
  /** The calls that came when no round was left. */
  #undone: Verdict[] = [];
  #hasTranslated = false;
  #hasFailedLook = false;
  #hadModel = false;
  /** The last call that was stopped for values that the visitor could give. */
  #stopped: (Verdict & { action: "stop" }) | undefined;

  /** A dry run calls no tool, so the engine decides without looking at data. */
  constructor(turn: OpenTurn, binding: Binding, { isDryRun = false } = {}) {
    const { setup, input, signal, log } = turn;
    this.#turn = turn;
    this.#isDryRun = isDryRun;
    this.#binding = binding;
    this.#boundEntries = log.entries.length;
    // An approved call was this message's first round.
    this.#roundsLeft = setup.limits.rounds - log.calls.length;
    if (setup.model && !input.engineOnly)
      this.#model = new ModelSession(setup.model, setup.limits.outputTokens, signal, log.trace);
  }

  async run(): Promise<void> {
    let step = await this.next();
    while (step.action === "round" || step.action === "approve") {
      if (step.action === "approve") {
        if (!(await this.#ask(step)))
          return sayUndone(this.#turn, this.#undone.concat(this.#turn.log.waits ? [] : step.verdicts));
        step = await this.next();
        continue;
      }
      if (!(await this.#send(step))) return sayUndone(this.#turn, step.verdicts);
      step = (await this.#translate(step)) ?? (await this.next());
    }
    await endTurn(this.#turn, this.#view(), step);
    sayUndone(this.#turn, this.#undone);
  }

  /** Asks for moves until one has something to send, or ends the turn. What the gate stops goes back to the model. */
  async next(): Promise<Round | Request | Ending> {
    const { phrases, log } = this.#turn;
    for (; ; this.#idleMoves++) {
      const move = await this.#propose();
      const { by, reason, text } = move;
      if (move.action !== "call") log.note(moveStep(move));
      if (move.action === "find_tools") {
        this.#binding = await bindMore(this.#turn, this.#binding, move.need);
        this.#exchange.push(...toolsFeedback(move.need));
        continue;
      }
      if (move.action === "search") {
        this.#binding = await searchForModel(this.#turn, this.#binding, move.words, this.#exchange);
        continue;
      }
      if (move.action === "said") {
        // What the model asks for is kept, so that the answer can take the fast path or be read during an outage.
        const question = this.#stopped?.question ?? (isQuestion(text) ? likelyQuestion(this.#view()) : undefined);
        log.offer(move.choices.map((label) => ({ label })));
        return { ...move, question };
      }
      if (move.action !== "call") return move;

      if (move.found) sayFindings(this.#turn, move.found);
      const verdicts = judgeRound(this.#view(), move);
      for (const verdict of verdicts) {
        log.note(verdictStep(move, verdict));
        this.#remember(verdict);
        if (verdict.action === "join")
          log.output.sayOnce(promising(this.#turn, phrases.alreadyWithTeam(actionName(this.#turn, verdict.call.tool))));
      }
      if (verdicts.some(({ action }) => action === "send")) return { action: "round", verdicts, text };
      const ending = verdicts.find((verdict) => verdict.action === "approve" || verdict.action === "verify");
      if (ending) return ending.action === "approve" ? { ...ending, verdicts, text } : ending;
      const [first] = verdicts;
      if (first?.action === "join" && verdicts.every(({ action }) => action === "join")) return first;
      // A look that the gate stops is given up, and the engine decides without it.
      this.#hasFailedLook ||= move.calls.some(({ quiet }) => quiet);
      if (move.calls.some(({ quiet }) => quiet)) continue;
      if (this.#roundsLeft === 0) this.#undone.push(...verdicts.filter((verdict) => "undone" in verdict));
      if (!this.#model) return this.#ownQuestion() ?? { by, action: "answer", reason };
      this.#exchange.push(...roundFeedback(verdicts, [], text));
    }
  }

  #view(): TurnView {
    const { log, ...facts } = this.#turn;
    // Node 20 is slow to add this many fields to a spread copy.
    return Object.assign({}, facts, this.#binding, {
      entries: log.entries,
      results: log.entries.slice(this.#boundEntries),
      exchange: this.#exchange,
      roundsLeft: this.#roundsLeft,
      mayLook: !this.#model && !this.#isDryRun && !this.#hasFailedLook,
      hadModel: this.#hadModel,
      looks: log.looks,
      wordsOnly: this.#idleMoves >= MOST_IDLE_MOVES || this.#undone.length > 0,
      hasWritten: log.hasWritten,
    });
  }

  /** The engine's move when it is sure or there is no model, and otherwise the model's. */
  async #propose(): Promise<Move> {
    const { input, log } = this.#turn;
    for (;;) {
      input.signal?.throwIfAborted();
      const view = this.#view();
      if (!this.#model || needsNoModel(view)) return this.#ownQuestion() ?? engineProposer.propose(view);
      const reply = new CheckedReply(view, log);
      try {
        const move = await modelProposer(this.#model, (piece) => reply.write(piece)).propose(view);
        const labels = move.action === "said" ? move.choices : [];
        const fault = reply.end(this.#model.wasCut, labels);
        if (fault) log.note(faultStep(fault));
        // What a model writes before it has the right tools or passages is usually that it cannot help.
        if (move.action === "find_tools" || move.action === "search") log.output.withdraw();
        if (move.action !== "said") return fault ? { ...move, text: "" } : move;
        if (fault) this.#askAgain(withChoices(move.text ?? "", labels), fault);
        else if (reply.isEmpty && !reply.hasRepeated)
          this.#fallBack("The model's reply was cut off in its first sentence.");
        else return move;
      } catch (error) {
        log.output.withdraw();
        input.signal?.throwIfAborted();
        this.#fallBack(messageOf(error));
      }
    }
  }

  /** A reply that fails the check is asked for once more. After that, code words it. */
  #askAgain(text: string, fault: ReplyFault): void {
    const { phrases, log } = this.#turn;
    if (this.#faults++ === 0) {
      this.#exchange.push(...faultFeedback(text, fault));
      return;
    }
    this.#fallBack("The model's reply failed the check twice.");
    if (fault.kind === "claim" && !log.hasWritten) log.output.say(phrases.nothingChanged);
  }

  #fallBack(reason: string): void {
    this.#model = undefined;
    this.#turn.log.trace.fallback = reason;
    // Only a model can judge a loose fit.
    this.#binding = { ...this.#binding, passages: this.#binding.passages.filter(({ isLoose }) => !isLoose) };
  }

  /** Code's own question for the values that the gate stopped. */
  #ownQuestion(): (Move & { action: "ask" }) | undefined {
    const { question, rejected } = this.#stopped ?? {};
    const reason = "The call lacks values that the visitor has to give.";
    return question && { by: "engine", action: "ask", tool: question.tool, question, rejected, reason };
  }

  #remember(verdict: Verdict): void {
    const isPersonal = Object.values(verdict.traced?.sources ?? {})
      .flat()
      .some(({ from }) => from === "visitor");
    if (isPersonal || verdict.action === "stop") this.#turn.log.markUnshareable();
    if (verdict.action === "stop" && verdict.question && !verdict.call.quiet) this.#stopped = verdict;
  }

  /** Gives whether there is more to say. */
  async #send({ verdicts, text }: Round): Promise<boolean> {
    const { log } = this.#turn;
    const before = log.entries.length;
    const cleared = verdicts.flatMap((verdict) => (verdict.action === "send" ? { ...verdict.call, ...verdict } : []));
    const goesOn = await sendRound(this.#turn, cleared);
    this.#endRound(verdicts, before, text);
    return goesOn;
  }

  /** Asks for approval. Gives whether there is more to say: a rule's refusal takes a round, and the model may find another way. */
  async #ask({ call, tool, arguments: args, traced, verdicts, text }: Request): Promise<boolean> {
    const { log } = this.#turn;
    const before = log.entries.length;
    await requestApproval(this.#turn, {
      id: call.id,
      echo: call.echo,
      tool,
      arguments: args,
      unsourced: traced?.unsourced,
    });
    if (log.waits || !log.endedAs("refused_by_rule") || !this.#model || this.#roundsLeft <= 0) return false;
    this.#endRound(verdicts, before, text);
    return true;
  }

  /** Tells the model what became of a move's calls. Their entries follow the first `before` of the log. */
  #endRound(verdicts: Verdict[], before: number, text: string | undefined): void {
    this.#roundsLeft--;
    this.#hadModel ||= this.#model !== undefined;
    this.#idleMoves = 0;
    if (!verdicts.some((verdict) => verdict === this.#stopped)) this.#stopped = undefined;
    this.#exchange.push(...roundFeedback(verdicts, this.#turn.log.entries.slice(before), text));
  }

  /** A lone search that found nothing is tried once more, in the API's language. */
  async #translate({ verdicts: [verdict, ...others] }: Round): Promise<Round | undefined> {
    const { log } = this.#turn;
    const result = log.calls.at(-1)?.result;
    const isDue = result?.ok && result.empty && others.length === 0 && this.#roundsLeft > 0 && !this.#hasTranslated;
    if (!isDue || !this.#model || verdict?.action !== "send") return undefined;
    const { tool } = verdict;
    const args = await translatedArguments(this.#model, this.#turn, tool, verdict.arguments).catch((error) =>
      log.output.report("Translation", error),
    );
    if (!args) return undefined;
    this.#hasTranslated = true;
    if (log.entries.some((entry) => isCallOf(entry, tool.name, args))) return undefined;
    const reason = "The result was empty, so the words were translated.";
    log.note({ by: "code", action: "call", tool: tool.name, arguments: args, gate: "passed", reason });
    const call = { id: randomUUID(), tool: tool.name, arguments: args };
    return { action: "round", verdicts: [{ action: "send", call, tool, arguments: args }] };
  }
}
