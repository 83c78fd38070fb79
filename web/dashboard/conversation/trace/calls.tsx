import type { ReactNode } from "react";
import type { TurnView } from "../../../../src/api/messages.js";
import type { TraceCall } from "../../../../src/protocol/trace.js";
import { CodeBlock } from "../../kit/copy.js";
import { duration } from "../../kit/format.js";
import { Disclosure } from "../../kit/page.js";
import { RuleVerdicts } from "../../rules/verdicts.js";
import { Outcome } from "../outcome.js";

/** `results` are kept in the Playground only. */
export function Calls({ calls, results }: { calls: TraceCall[]; results: TurnView["calls"] }): ReactNode {
  return calls.map(({ tool, code, status, durationMs, rules }, order) => {
    const result = results?.[order]?.result;
    return (
      <div key={order} className="stack tight">
        <p className="row">
          <code className="grow">{tool}</code>
          <Outcome code={code} />
          <span className="hint">
            {status && `HTTP ${status} · `}
            {result?.ok && result.cached && "cached · "}
            {duration(durationMs)}
          </span>
        </p>
        {rules && <RuleVerdicts rules={rules} />}
        {result && (
          <Disclosure summary="What the assistant read">
            <CodeBlock label={`Result of ${tool}`} code={result.text} />
          </Disclosure>
        )}
      </div>
    );
  });
}
