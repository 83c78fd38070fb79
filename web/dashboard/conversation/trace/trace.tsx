import type { ReactNode } from "react";
import type { TurnView } from "../../../../src/api/messages.js";
import type { Trace } from "../../../../src/protocol/trace.js";
import { path } from "../../api/client.js";
import { useApi } from "../../api/queries.js";
import { counted, duration, percent } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Facts } from "../../kit/page.js";
import { Notice } from "../../kit/status.js";
import { Calls } from "./calls.js";
import { Steps } from "./steps.js";
import { Tools } from "./tools.js";
import { verdictsOf } from "./verdict.js";
import "./trace.css";

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function pickOf({ tool, certain, confidence }: NonNullable<Trace["engine"]>): string {
  if (!tool) return "No tool";
  return `${tool}, ${certain ? "certain" : `${percent(confidence)} sure`}`;
}

function factsOf({ engine, language, screen, usage, timings }: Trace): Record<string, ReactNode> {
  const { requests, inputTokens, outputTokens } = usage;
  return {
    "Engine's pick": engine && pickOf(engine),
    Language: language,
    Screen: screen,
    "First word": timings.firstTextMs !== undefined && duration(timings.firstTextMs),
    "Whole turn": duration(timings.totalMs),
    Model: requests > 0 ? `${counted(requests, "request")}, ${duration(timings.modelMs)}` : "Not asked",
    Tokens: requests > 0 && `${inputTokens.toLocaleString()} in, ${outputTokens.toLocaleString()} out`,
  };
}

function TraceView({ trace, results }: { trace: Trace; results: TurnView["calls"] }): ReactNode {
  const { steps, calls, passages, fallback, problems } = trace;
  return (
    <div className="trace">
      <div className="stack tight">
        {verdictsOf(trace).map(({ tone, title, text }, order) => (
          <Notice key={order} tone={tone} title={title}>
            {text}
          </Notice>
        ))}
        {fallback && (
          <Notice tone="warning" title="The built-in engine stood in for the model">
            {fallback}
          </Notice>
        )}
        {problems.length > 0 && <Notice tone="warning">{problems.join(" ")}</Notice>}
      </div>
      <Section title="Tools">
        <Tools trace={trace} />
      </Section>
      <Section title="Decisions">
        <Steps steps={steps} />
      </Section>
      {calls.length > 0 && (
        <Section title="Calls">
          <Calls calls={calls} results={results} />
        </Section>
      )}
      {passages.length > 0 && (
        <Section title="Passages">
          {passages.map(({ title, score }, rank) => (
            <p key={rank} className="row">
              <span className="grow">{title}</span>
              <span className="hint">score {score.toFixed(2)}</span>
            </p>
          ))}
        </Section>
      )}
      <Section title="Details">
        <Facts facts={factsOf(trace)} />
      </Section>
    </div>
  );
}

/** Why one turn went as it did. */
export function TurnTrace({ conversationId, turnId }: { conversationId: string; turnId: string }): ReactNode {
  const turn = useApi<TurnView>(path`/conversations/${conversationId}/turns/${turnId}`);
  return (
    <Loaded query={turn}>
      {({ trace, calls }) =>
        trace ? (
          <TraceView key={turnId} trace={trace} results={calls} />
        ) : (
          <Notice title="This turn has no trace">It was cut short, and settled from what it had stored.</Notice>
        )
      }
    </Loaded>
  );
}
