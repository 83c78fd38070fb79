import { checkGrounding, type Grounding } from "../../grounding/check.js";
import { isStandIn } from "../../grounding/stand-ins.js";
import type { Json, JsonObject } from "../../protocol/json.js";
import type { TraceStep } from "../../protocol/trace.js";
import { convert, isGiven, memberText } from "../../tool/convert.js";
import type { ToolProfile } from "../../tool/profile.js";
import { needsApproval } from "../approvals/needed.js";
import { prepareEvent } from "../events.js";
import { isCallOf } from "../history/read.js";
import { sourcesIn } from "../history/sources.js";
import { addRound } from "../model/prompt.js";
import type { Binding } from "./bind.js";
import type { Cleared, Ending, Proposed } from "./moves.js";
import { fallBack, note, type TurnState } from "./state.js";

type Verdict = Cleared | Ending | { action: "refused" };

const OUTCOMES: Partial<Record<Verdict["action"], TraceStep["gate"]>> = {
  send: "passed",
  ask: "question",
  approve: "approval",
  verify: "verification",
};

/** The one way from a proposal to a call, whoever made it: grounding, then verification, then confirmation. */
export function gate(turn: TurnState, binding: Binding, proposed: Proposed): Verdict {
  const { by, tool, arguments: args, reason } = proposed;
  const step = note(turn, { by, action: "call", tool, ...(args && { arguments: args }), reason });
  const verdict = judge(turn, binding, proposed, step);
  step.gate = ("barred" in verdict ? undefined : OUTCOMES[verdict.action]) ?? "refused";
  return verdict;
}

function judge(turn: TurnState, binding: Binding, proposed: Proposed, step: TraceStep): Verdict {
  const refuse = (problem: string): Verdict => {
    step.reason += ` ${problem}`;
    return sendBack(turn, proposed, problem);
  };
  const tool = binding.bound.find(({ name }) => name === proposed.tool);
  // A hidden tool and one that does not exist get the same words.
  if (!tool) return refuse("There is no such tool.");
  if (!proposed.arguments) return refuse("The arguments must be one JSON object.");
  const declared = Object.keys(tool.parameters.properties);
  const given = Object.entries(proposed.arguments).filter(
    ([name, value]) => isGiven(value) && name !== tool.languageParam,
  );
  const stray = given.find(([name]) => !declared.includes(name));
  if (stray) return refuse(`There is no parameter ${stray[0]}. The parameters are: ${declared.join(", ") || "none"}.`);

  const { ungrounded, sources } = ground(turn, binding, tool, Object.fromEntries(given), step);
  if (proposed.by === "model" && !turn.corrected) {
    const untraced = given.filter(([name]) => ungrounded.includes(name));
    const problems = untraced.flatMap(([name, value]) => wrongForm(tool, name, value) ?? []);
    if (problems.length > 0) return refuse(problems.join(" "));
  }
  const args = Object.fromEntries(given.filter(([name]) => !ungrounded.includes(name)));
  const ask = (missing: string[], rejected?: boolean): Ending => {
    const known = Object.fromEntries(Object.entries(args).filter(([name]) => !missing.includes(name)));
    return { action: "ask", question: { tool: tool.name, missing, arguments: known }, rejected };
  };
  const missing = tool.parameters.required.filter((name) => !Object.hasOwn(args, name));
  if (missing.some((name) => ungrounded.includes(name))) return ask(missing);

  const { toolbox, tools } = turn.setup;
  const prepared = tools.has(tool.name) ? toolbox.prepare(tool.name, args, turn.context) : prepareEvent(tool, args);
  if (!prepared.ok) {
    step.reason += ` ${prepared.text}`;
    if (prepared.code === "verification_required") return { action: "verify" };

    if (prepared.code !== "invalid_arguments")
      return { action: "send", tool, arguments: args, origin: proposed.origin, barred: true };
    const named = declared.filter((name) => isNamedIn(prepared.text, name));
    if (missing.some((name) => named.includes(name))) return ask(missing.filter((name) => named.includes(name)));
    const lastChance = proposed.by === "engine" || turn.corrected;
    return lastChance && named.length > 0 ? ask(named, true) : sendBack(turn, proposed, prepared.text);
  }

  if (turn.entries.some((entry) => isCallOf(entry, tool.name, prepared.arguments))) {
    step.reason += " The same call was already made in this turn.";
    addRound(turn, proposed, "Not sent again: this call was just made. Answer from its result.");
    turn.wordsOnly = true;
    return { action: "refused" };
  }
  if (needsApproval(turn, binding, tool, prepared.arguments, sources))
    return { action: "approve", tool, arguments: prepared.arguments };
  return { action: "send", tool, arguments: prepared.arguments, origin: proposed.origin };
}

/** "Crimson" for an enum's "red" is the model's slip, and it can mend that. Only the visitor can replace a stand-in. */
function wrongForm({ parameters }: ToolProfile, name: string, value: Json): string | undefined {
  const schema = parameters.properties[name] ?? {};
  if (typeof value === "string" && isStandIn(value, name)) return undefined;
  const members = (schema.items ?? schema).enum?.map(memberText);
  const unlisted = members && [value].flat().some((one) => !members.includes(memberText(one)));
  return unlisted ? `${name} must be one of: ${members.join(", ")}.` : convert(value, schema, name).problem;
}

/** Each sentence of a refusal starts with the parameter at fault. */
function isNamedIn(problems: string, name: string): boolean {
  return problems
    .split(/[:.] /)
    .some((sentence) => sentence.startsWith(name) && /^[ .[]/.test(sentence.slice(name.length)));
}

function ground(
  turn: TurnState,
  { earlier }: Binding,
  tool: ToolProfile,
  args: JsonObject,
  step: TraceStep,
): Grounding {
  const { visitor, now, timeZone, language } = turn.context;
  const since = turn.history.slice(turn.earlier.length, turn.earlier.length + 1);
  const messages = sourcesIn(earlier.concat(since, turn.entries));
  const grounding = checkGrounding(tool.parameters, args, { messages, visitor, now, timeZone, language });
  const { ungrounded, sources } = grounding;
  step.sources = {};
  for (const [name, found] of Object.entries(sources)) {
    step.sources[name] = [...new Set(found.map(({ from }) => from))].join(", ");
    if (found.some(({ from }) => from === "visitor")) turn.unique = true;
  }
  if (ungrounded.length > 0) step.ungrounded = ungrounded;
  return grounding;
}

/** A model gets one chance to mend a call. After that the built-in engine takes over. */
function sendBack(turn: TurnState, proposed: Proposed, problem: string): Verdict {
  if (proposed.by === "engine") return { action: "answer" };
  if (turn.corrected) fallBack(turn, `The model's call was refused twice. ${problem}`);
  turn.corrected = true;
  addRound(turn, proposed, `Not sent. ${problem}`);
  return { action: "refused" };
}
