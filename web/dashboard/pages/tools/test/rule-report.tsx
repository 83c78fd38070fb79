import type { ReactNode } from "react";
import type { TestResult } from "../../../../../src/api/tools.js";
import type { Detail } from "../../../../../src/protocol/rules.js";
import { CodeBlock } from "../../../kit/copy.js";
import { Disclosure } from "../../../kit/page.js";
import { RuleVerdicts } from "../../../rules/verdicts.js";

export function ApprovalDetails({ title, details }: { title: string; details: Detail[] }): ReactNode {
  return (
    <figure className="approval-details stack tight" aria-label={title}>
      <figcaption className="hint">{title}</figcaption>
      <dl className="facts">
        {details.map(({ label, value }, index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}

/** What a test found before its request: the rules' verdicts, the details, the values and the lookups. */
export function RuleReportView({ report, terms }: Pick<TestResult, "report" | "terms">): ReactNode {
  const { rules = [], values = {}, lookups = [] } = report ?? {};
  const computed = Object.entries(values).map(([label, value]) => ({ label, value: JSON.stringify(value) }));
  return (
    <>
      {rules.length > 0 && <RuleVerdicts rules={rules} />}
      {terms && terms.details.length > 0 && <ApprovalDetails title="The visitor approves" details={terms.details} />}
      {computed.length > 0 && <ApprovalDetails title="Worked out by code" details={computed} />}
      {lookups.map(({ name, tool, data, problem }) => (
        <Disclosure
          key={name}
          summary={`Lookup ${name}${problem ? " failed" : data === undefined ? " was skipped" : ""}`}
        >
          {data === undefined ? (
            <p className="hint">{problem ?? "A parameter that it needs was left out."}</p>
          ) : (
            <CodeBlock label={`What ${tool} gave`} code={JSON.stringify(data, null, 2)} />
          )}
        </Disclosure>
      ))}
    </>
  );
}
