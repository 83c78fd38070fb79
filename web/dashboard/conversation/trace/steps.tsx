import type { ReactNode } from "react";
import type { TraceStep } from "../../../../src/protocol/trace.js";
import { Badge, type Tone } from "../../kit/status.js";
import { RuleVerdicts } from "../../rules/verdicts.js";

const DECIDERS: Record<TraceStep["by"], string> = {
  engine: "The built-in engine",
  model: "The model",
  visitor: "The visitor",
  cache: "The answer cache",
  code: "A fixed rule",
};

const ACTIONS: Record<TraceStep["action"], string> = {
  call: "chose to call",
  ask: "chose to ask a question",
  answer: "chose to answer",
  verify: "asked for verification",
  handoff: "asked for a person",
  wait: "kept the assistant silent",
  find_tools: "asked for other tools",
  search: "searched the documents",
  withdraw: "took back the model's reply",
};

const GATES: Record<NonNullable<TraceStep["gate"]>, [Tone, string]> = {
  passed: ["success", "Passed"],
  question: ["warning", "Stopped: a value is missing"],
  approval: ["accent", "Needs approval"],
  verification: ["warning", "Waits for verification"],
  refused: ["danger", "Refused"],
};

const SOURCES: Record<string, string> = {
  user: "from the visitor's words",
  tool: "from an earlier result",
  assistant: "from an earlier reply",
  visitor: "from the verified identity",
  page: "from the page's address",
  instructions: "from the agent's instructions",
  schema: "from the tool's definition",
  unchecked: "free text, not checked",
};

function Arguments({ step }: { step: TraceStep }): ReactNode {
  const { arguments: given = {}, sources, ungrounded, unsourced } = step;
  return Object.entries(given).map(([name, value]) => (
    <p key={name} className="trace-argument">
      <code>
        {name} = {JSON.stringify(value)}
      </code>
      {ungrounded?.includes(name) ? (
        <Badge tone="danger">No source</Badge>
      ) : unsourced?.some((path) => path.split(".")[0] === name) ? (
        <Badge tone="warning">Not the visitor's words</Badge>
      ) : (
        <span className="hint">{sources?.[name]?.replace(/\w+/g, (source) => SOURCES[source] ?? source)}</span>
      )}
    </p>
  ));
}

export function Steps({ steps }: { steps: TraceStep[] }): ReactNode {
  return (
    <ol className="trace-steps plain-list">
      {steps.map((step, order) => (
        <li key={order}>
          <p>
            <strong>{step.rules ? "Code" : DECIDERS[step.by]}</strong>{" "}
            {step.rules ? "checked the tool's rules" : ACTIONS[step.action]}{" "}
            {step.action === "call" && <code>{step.tool}</code>}
          </p>
          <p className="hint">{step.reason}</p>
          <Arguments step={step} />
          {step.rules && <RuleVerdicts rules={step.rules} />}
          {step.gate && (
            <p className="row hint">
              Gate <Badge tone={GATES[step.gate][0]}>{GATES[step.gate][1]}</Badge>
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}
