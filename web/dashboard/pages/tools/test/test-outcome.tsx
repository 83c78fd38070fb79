import { type ReactNode, useState } from "react";
import type { DryRunPass, TestResult } from "../../../../../src/api/tools.js";
import type { FailureCode } from "../../../../../src/protocol/result.js";
import { CodeBlock } from "../../../kit/copy.js";
import { counted, duration } from "../../../kit/format.js";
import { Disclosure } from "../../../kit/page.js";
import { CardView } from "../../../kit/rendered.js";
import { Notice, type Tone } from "../../../kit/status.js";
import { Tabs } from "../../../kit/tabs.js";
import { RuleReportView } from "./rule-report.js";
import { requestText, responseHeadersText, responseText } from "./wire-text.js";

const STAGES: Record<FailureCode, string> = {
  unknown_tool: "checking access",
  unavailable: "checking access",
  verification_required: "checking who is asking",
  other_identity: "checking who is asking",
  signed_out: "checking who is asking",
  missing_value: "filling in placeholders",
  invalid_arguments: "checking the arguments",
  refused_by_rule: "checking the rules",
  rule_undecided: "checking the rules",
  needs_team: "checking the rules",
  terms_changed: "checking the rules",
  egress_refused: "checking the address",
  auth_failed: "getting an access token",
  busy: "waiting for a free slot",
  unreachable: "connecting to your API",
  timeout: "waiting for your API",
  outcome_unknown: "waiting for your API",
  redirected: "reading the response",
  http_error: "reading the response",
  api_error: "reading the response",
  bad_response: "reading the response",
  not_found: "checking whose record it is",
  job_failed: "polling the job",
};

/** A rule that holds a call back has done its job, so these are not called failures. */
const HELD_BACK: Partial<Record<FailureCode, [Tone, title: string, text: string]>> = {
  refused_by_rule: ["warning", "A rule refuses this", "Nothing was sent."],
  needs_team: [
    "accent",
    "A person would decide",
    "Nothing was sent. After the visitor's yes, it would wait in the inbox.",
  ],
};

export default function TestOutcome({ result }: { result: TestResult }): ReactNode {
  return (
    <div className="stack">
      <Summary result={result} />
      <RuleReportView report={result.report} terms={result.terms} />
      {!result.dry_run && <Views result={result} />}
    </div>
  );
}

function Views({ result }: { result: Exclude<TestResult, DryRunPass> }): ReactNode {
  const [chosen, setChosen] = useState("response");
  const { request, exchanges, event } = result;
  const response = exchanges.at(-1)?.response;
  const card = result.ok && result.card;
  const views: Record<string, { title: string; view: ReactNode }> = {
    ...(response && {
      response: {
        title: "Response",
        view: (
          <>
            <CodeBlock label="Response" code={responseText(response)} />
            <Disclosure summary="Headers">
              <CodeBlock label="Response headers" code={responseHeadersText(response)} />
            </Disclosure>
          </>
        ),
      },
    }),
    ...(request && { request: { title: "Request", view: <CodeBlock label="Request" code={requestText(request)} /> } }),
    model: { title: "Model reads", view: <CodeBlock label="What the model reads" code={result.text} /> },
    ...(card && { card: { title: "Card", view: <CardView card={card} /> } }),
    ...(event && {
      event: { title: "Event", view: <CodeBlock label="The event, which a test does not fire" code={event} /> },
    }),
  };
  const tab = chosen in views ? chosen : "model";
  return (
    <Tabs
      label="Result"
      value={tab}
      onChange={setChosen}
      tabs={Object.fromEntries(Object.entries(views).map(([key, { title }]) => [key, title]))}
    >
      {views[tab]?.view}
    </Tabs>
  );
}

function Summary({ result }: { result: TestResult }): ReactNode {
  if (result.ok && result.dry_run)
    return (
      <Notice tone="success" title="This would be allowed">
        Nothing was sent.
      </Notice>
    );
  const { status, durationMs, exchanges } = result;
  const facts = [
    status && `HTTP ${status}`,
    duration(durationMs),
    exchanges.length > 1 && counted(exchanges.length, "request"),
  ]
    .filter(Boolean)
    .join(" · ");
  if (result.ok)
    return (
      <Notice
        tone={result.pending || result.truncated || result.empty ? "warning" : "success"}
        title={result.pending ? "The job is still running" : "It works"}
      >
        <p>{facts}</p>
        {result.pending && <p>In a conversation, the result follows when the job is done.</p>}
        {result.empty && <p>The result is empty.</p>}
        {result.truncated && <p>The response was cut short. Set the largest size under "How the API responds".</p>}
      </Notice>
    );
  const [tone, title, text] = HELD_BACK[result.code] ?? [
    "danger",
    `Failed while ${STAGES[result.code]}`,
    result.detail,
  ];
  return (
    <Notice tone={tone} title={title}>
      <p>{text}</p>
      <p className="hint">
        <code>{result.code}</code> · {facts}
      </p>
    </Notice>
  );
}
