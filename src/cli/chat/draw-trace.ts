import type { RuleVerdict } from "../../protocol/rules.js";
import type { Trace, TraceCall, TraceStep, WithheldTool } from "../../protocol/trace.js";
import { ruleLines } from "../draw-rules.js";
import { count, paint } from "../terminal.js";

const WHY_WITHHELD: Record<WithheldTool["reason"], string> = {
  paused: "paused",
  channel: "not for this channel",
  screen: "not for this screen",
  agent: "for another agent",
  unverified: "the visitor is not verified",
  no_slot: "twelve others fit better",
};

const GATE: Record<NonNullable<TraceStep["gate"]>, string> = {
  passed: "passed",
  question: "turned into a question",
  approval: "waits for approval",
  verification: "waits for verification",
  refused: "refused",
};

type Row = [label: string, text: string | undefined | false];

/** Why a turn went as it did, in the order that it happened. */
export function drawTrace(trace: Trace): string {
  const { engine, usage, timings } = trace;
  const calls = [...trace.calls];
  const rows: Row[] = [
    ["visitor", [`writes ${trace.language}`, trace.screen && `on screen ${trace.screen}`].filter(Boolean).join(", ")],
    ["bound", trace.bound.join(", ") || "no tools"],
    ...Object.entries(WHY_WITHHELD).map(([reason, why]): Row => {
      const tools = trace.withheld.filter((withheld) => withheld.reason === reason).map(({ tool }) => tool);
      return ["withheld", tools.length > 0 && `${tools.join(", ")}: ${why}`];
    }),
    [
      "engine",
      engine &&
        `${[engine.action, engine.tool].join(" ").trim()} (${engine.certain ? "certain, " : ""}confidence ${engine.confidence.toFixed(2)}): ${engine.reason}`,
    ],
    ["passages", trace.passages.map(({ title, score }) => `${title} (${score.toFixed(2)})`).join(", ")],
    ["fallback", trace.fallback],
    ...trace.steps.flatMap((step) => {
      const wasMade = step.gate === "passed" && step.tool === calls[0]?.tool;
      return [...stepRows(step, engine?.reason), ...calls.splice(0, wasMade ? 1 : 0).flatMap(callRows)];
    }),
    ...calls.flatMap(callRows),
    ...trace.problems.map((problem): Row => ["problem", problem]),
    [
      "model",
      usage.requests > 0 &&
        `${count(usage.requests, "request")}, ${usage.inputTokens} tokens in, ${usage.outputTokens} out, ${Math.round(timings.modelMs)} ms`,
    ],
    ["took", `${Math.round(timings.totalMs)} ms`],
  ];
  return rows.flatMap(([label, text]) => (text ? paint("dim", `┆ ${label.padEnd(9)}${text}`) : [])).join("\n");
}

function stepRows(step: TraceStep, reasonShown: string | undefined): Row[] {
  const decision = [step.action, step.tool, `(by ${step.by})`].filter(Boolean).join(" ");
  return [
    ["decision", step.reason === reasonShown ? decision : `${decision}: ${step.reason}`],
    ...Object.entries(step.arguments ?? {}).map(([name, value]): Row => {
      const source = step.sources?.[name];
      return ["", `${name} = ${JSON.stringify(value)}${source ? `  ← ${source}` : ""}`];
    }),
    ["", step.ungrounded?.length ? `no source for ${step.ungrounded.join(", ")}` : undefined],
    ["gate", step.gate && GATE[step.gate]],
    ...ruleRows(step.rules),
  ];
}

function callRows({ tool, code, status, durationMs, rules }: TraceCall): Row[] {
  const facts = [code ?? "ok", status && `HTTP ${status}`, `${Math.round(durationMs)} ms`];
  return [...ruleRows(rules), ["called", `${tool}: ${facts.filter(Boolean).join(", ")}`]];
}

function ruleRows(rules: RuleVerdict[] = []): Row[] {
  return rules.flatMap((rule) => ruleLines(rule).map((line, index): Row => [index === 0 ? "rule" : "", line]));
}
