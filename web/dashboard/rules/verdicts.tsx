import "./verdicts.css";
import type { ReactNode } from "react";
import type { Json } from "../../../src/protocol/json.js";
import type { RuleVerdict } from "../../../src/protocol/rules.js";
import { Badge, type Tone } from "../kit/status.js";
import { readCondition, wordsOf } from "./condition.js";

const VERDICTS: Record<RuleVerdict["verdict"], [Tone, string]> = {
  passed: ["success", "Passed"],
  refused: ["danger", "Refused"],
  team: ["accent", "A person decides"],
  undecided: ["warning", "Not decided"],
};

export function VerdictBadge({ verdict }: Pick<RuleVerdict, "verdict">): ReactNode {
  return <Badge tone={VERDICTS[verdict][0]}>{VERDICTS[verdict][1]}</Badge>;
}

/** A rule in words, or its expression when the builder cannot show it. */
export function RuleText({ require }: { require: string }): ReactNode {
  const condition = readCondition(require);
  return condition ? <span title={require}>{wordsOf(condition)}</span> : <code>{require}</code>;
}

/** A count of days has a dozen decimals. The dots keep 30.001 from reading as 30. */
function textOf(value: Json): string {
  const text = JSON.stringify(value);
  return typeof value === "number" ? text.replace(/(\.\d\d)\d{3,}$/, "$1…") : text;
}

/** Each rule with its verdict, and the values behind that. */
export function RuleVerdicts({ rules }: { rules: RuleVerdict[] }): ReactNode {
  return (
    <ol className="verdicts plain-list" aria-label="Rules">
      {rules.map(({ require, verdict, message, values, problem }, index) => (
        <li key={index}>
          <div className="row">
            <span className="grow">
              <span className="muted">{index + 1}.</span> <RuleText require={require} />
            </span>
            <VerdictBadge verdict={verdict} />
          </div>
          {Object.entries(values).map(([name, value]) => (
            <code key={name} className="muted">
              {name} = {textOf(value)}
            </code>
          ))}
          {problem && <p className="hint">{problem}</p>}
          {message && (verdict === "refused" || verdict === "team") && <p className="hint">Message: {message}</p>}
        </li>
      ))}
    </ol>
  );
}
