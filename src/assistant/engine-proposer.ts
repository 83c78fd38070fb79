import { randomUUID } from "node:crypto";
import type { Call, Look, Option, Proposal, Step } from "../engine/index.js";
import type { Question } from "../protocol/history.js";
import { canonical } from "../protocol/json.js";
import type { Findings, Move, Proposer } from "./proposer.js";
import { GOOD_FIT, type TurnView, wantedTool, wantsHiddenTool } from "./turn-view.js";

/** The built-in engine as a proposer. It looks at data and makes calls, and then leaves the words to code. */
export const engineProposer: Proposer = { propose: engineMove };

/** Up to this many tools are put as "Which do you mean?", if the message almost surely asks for one of them. */
const MOST_CLOSE_TOOLS = 3;
const ALMOST_SURELY = 0.9;
const LIKELY = 0.75;
/** The least chance of a tool or an article that is offered after an answer. */
const RELATED = 0.1;

const by = "engine";

/** The fast path: whether the first move is so clear that no model has to be asked for it. */
export function needsNoModel(view: TurnView): boolean {
  const { setup, proposal, exchange } = view;
  if (exchange.length > 0) return false;
  if (acceptsPerson(view)) return true;
  if (proposal?.action !== "call") return false;
  return wantsHiddenTool(view) ? proposal.clear : proposal.certain && setup.fastPath;
}

/** The question that the engine would ask, if it is sure of the tool. */
export function likelyQuestion(view: TurnView): Question | undefined {
  const { proposal, results } = view;
  const asks = proposal?.action === "ask" && proposal.confidence >= GOOD_FIT;
  return asks && results.length === 0 && !wantsHiddenTool(view) ? questionOf(proposal) : undefined;
}

function acceptsPerson({ waiting, answer, picked }: TurnView): boolean {
  return picked?.person === true || (waiting.for === "choice" && waiting.offer === "person" && answer === "yes");
}

async function engineMove(view: TurnView): Promise<Move> {
  const { setup, proposal, results, signal, mayLook } = view;
  const told = results.flatMap((entry) => (entry.role === "tool" && !entry.quiet && entry.call) || []);
  const requests = proposal && mayLook ? await view.questions() : [];
  if (view.hadModel || !proposal || signal.aborted)
    return { by, action: "answer", reason: "It replies from what the turn has." };
  if (acceptsPerson(view)) return { by, action: "handoff", reason: "The visitor accepted the offer of a person." };
  const { reason } = proposal;
  if (proposal.action === "none" && proposal.intent === "handoff") return { by, action: "handoff", reason };

  // Lookups that waited together are all answered.
  const isLookup = (one: Proposal): boolean =>
    one.action === "call" && setup.tools.get(one.tool)?.effect === "read" && !needsProof(one, view);
  const waited = isLookup(proposal) ? view.replaced.filter(isLookup).reverse() : [];
  const input = {
    ...view.context,
    looks: view.looks.map(
      ({ tool, arguments: args, result }): Look => ({
        tool,
        arguments: args,
        ...(result.ok && { data: result.data, card: result.card }),
      }),
    ),
    usable: new Set(view.usable.map(({ name }) => name)),
    called: new Set(told.map(({ tool }) => tool)),
    rounds: mayLook ? view.roundsLeft : 0,
  };
  const plans = (requests.length > 1 ? requests : [...waited, proposal]).map((request) => ({
    request,
    step: needsProof(request, view) ? undefined : setup.engine.nextStep(request, input),
  }));

  // The toolbox may have changed the form of a value, so calls are counted and not compared.
  const isMade = (call: Call & { quiet?: true }): boolean => !call.quiet && input.called.has(call.tool);
  const calls = plans.flatMap(({ step }) => callsOf(step)).filter((call) => !isMade(call));
  const reads = calls.filter(({ tool }) => setup.tools.get(tool)?.effect === "read");
  const withIds = (some: typeof calls): Move & { action: "call" } => ({
    by,
    action: "call",
    calls: some.map((call) => ({ ...call, id: randomUUID() })),
    reason,
  });
  if (reads.length > 0) return withIds(reads);

  const found: Findings = {
    taken: plans.flatMap(({ step }) => step?.taken ?? []),
    looks: plans.flatMap(({ step }) =>
      step?.action === "show" ? (view.looks[input.looks.indexOf(step.look)] ?? []) : [],
    ),
    quotes: plans.flatMap(({ request, step }) =>
      step?.action === "quote" ? { ...step.passage, question: request.said.join("\n") } : [],
    ),
  };
  found.related = plans.flatMap(({ request, step }) => relatedTo(request, step, view));
  if (calls.length > 0) return { ...withIds(calls.slice(0, 1)), found };
  const isQuoted = ({ options }: Proposal): boolean =>
    found.quotes.some(({ question: _, ...name }) =>
      options.slice(0, 2).some((one) => "passage" in one && canonical(one.passage) === canonical(name)),
    );
  const open = plans.find(
    ({ request, step }) => !/^(?:call|show|quote)$/.test(step?.action ?? "") && !isQuoted(request),
  );
  return { ...(open ? ending(open.request, open.step, view) : { by, action: "answer", reason }), found };
}

/** What else the visitor may have meant, where the engine answered without being all but sure. */
function relatedTo(request: Proposal, step: Step | undefined, { setup, usable, looks }: TurnView): Option[][] {
  const tool = step?.action === "show" ? step.look.tool : step?.action === "call" ? step.tool : undefined;
  const passage = step?.action === "quote" ? step.passage : undefined;
  if (!tool && !passage) return [];
  // A search that found the thing has borne the reading out.
  const isBacked = step?.action === "show" && !request.isPicked;
  const options = request.options.filter(
    (option) =>
      (option.chance >= (isBacked && "passage" in option ? 3 : 1) * RELATED ||
        (isBacked && "tool" in option && setup.engine.kindOf(option.tool) === "detail")) &&
      ("tool" in option
        ? ![tool, ...looks.map((look) => look.tool)].includes(option.tool) &&
          usable.some(({ name }) => name === option.tool)
        : canonical(option.passage) !== canonical(passage ?? null)),
  );
  return options.length > 0 || request.isPicked || (request.confidence < ALMOST_SURELY && !isBacked) ? [options] : [];
}

/** The move for a request that the turn could not answer. */
function ending(request: Proposal, step: Step | undefined, { usable }: TurnView): Move {
  const { reason } = request;
  const tool = wantedTool(request);
  if (!step) return { by, action: "verify", tool, reason: "The tool that fits is for verified visitors only." };
  if (step.action === "ask") return { by, action: "ask", tool, question: questionOf(step), reason };
  if (step.action === "name") return { by, action: "ask", tool, question: step.question, byName: true, reason };
  if (step.action === "pick" && step.question && !step.unmatched)
    return { by, action: "ask", tool, question: step.question, records: step.records, reason: "Several records fit." };

  const options = [...new Set([...("first" in step ? step.first : []), ...request.options])].filter(
    (option) => !("tool" in option) || (option.tool !== tool && usable.some(({ name }) => name === option.tool)),
  );
  if (step.action === "pick" || step.action === "not_found") {
    const records = step.action === "pick" ? step.records : [];
    return {
      by,
      action: "answer",
      tool,
      instead: { why: "not_found", options, records },
      reason: "Nothing that was found matches.",
    };
  }
  if (step.action === "failed")
    return {
      by,
      action: "answer",
      tool,
      instead: { why: "failed", options, records: [] },
      reason: "The listing failed.",
    };
  if (step.action !== "none") return { by, action: "answer", reason };
  if (step.intent === "handoff") return { by, action: "handoff", reason };
  if (step.intent !== "other" && step.intent !== "problem")
    return { by, action: "answer", remark: step.intent, reason };
  const close = options.slice(0, MOST_CLOSE_TOOLS).flatMap((option) => ("tool" in option ? option : []));
  if (close.length > 1 && close.reduce((sum, { chance }) => sum + chance, 0) >= ALMOST_SURELY) {
    const question = { missing: [], candidates: close.map((option) => option.tool) };
    return { by, action: "ask", question, reason: "Several tools fit about equally well." };
  }
  return { by, action: "answer", instead: { why: step.intent, options, records: [] }, reason };
}

/** Whether a request most likely needs a tool that only verified visitors may use. */
function needsProof(request: Proposal, { hidden }: TurnView): boolean {
  const isHidden = (tool: string | undefined): boolean => hidden.some(({ name }) => name === tool);
  if (request.action !== "none") return isHidden(wantedTool(request));
  return (
    request.options.reduce((sum, one) => sum + ("tool" in one && isHidden(one.tool) ? one.chance : 0), 0) >= LIKELY
  );
}

function callsOf(step: Step | undefined): (Call & { quiet?: true })[] {
  if (step?.action === "look") return step.calls.map((call) => ({ ...call, quiet: true }));
  if (step?.action !== "call") return [];
  return [step.arguments, ...(step.more ?? [])].map((args) => ({ tool: step.tool, arguments: args }));
}

function questionOf({ tool, missing, arguments: known }: Question): Question {
  return { ...(tool && { tool }), missing, ...(known && { arguments: known }) };
}
