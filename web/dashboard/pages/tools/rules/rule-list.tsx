import { Braces, MousePointerClick, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useFormScope } from "../../../form/context.js";
import { IssuesAt } from "../../../form/field.js";
import { RadioField, TextField } from "../../../form/fields.js";
import { RowGroup } from "../../../form/row-group.js";
import { Button } from "../../../kit/button.js";
import { readCondition } from "../../../rules/condition.js";
import { VerdictBadge } from "../../../rules/verdicts.js";
import type { Rule } from "../draft.js";
import { useTester } from "../test/tester.js";
import { ALLOWED, ConditionFields } from "./condition-fields.js";
import { ExpressionField } from "./expression-field.js";
import { requireFor, sourceOf } from "./expressions.js";
import { PickButton } from "./pick-button.js";
import { conditionFor } from "./sample.js";
import { type Row, useRows } from "./use-rows.js";

export function RuleList(): ReactNode {
  const { tool } = useTester();
  const { rows, add } = useRows<Rule>("rules", "Rule");
  return (
    <>
      {rows.map((row) => (
        <RuleRow key={row.key} row={row} />
      ))}
      <IssuesAt name="rules" />
      <div className="row">
        <PickButton
          small
          icon={Plus}
          question="What should the rule check?"
          onPick={(path, value) => add({ require: requireFor(conditionFor(path, value, tool)) })}
        >
          Add a rule
        </PickButton>
        <Button small variant="quiet" icon={Braces} onClick={() => add({ require: "" })}>
          Write one as an expression
        </Button>
      </div>
    </>
  );
}

function RuleRow({ row: { item: rule, at, title, isNew, arrows, remove } }: { row: Row<Rule> }): ReactNode {
  const { form } = useFormScope();
  const { test } = useTester();
  const [prefersExpression, setPrefersExpression] = useState(false);
  const source = sourceOf(rule.require);
  const condition = readCondition(source);
  const isBuilt = condition && !prefersExpression;
  const isForTeam = rule.otherwise === "team";
  // A verdict is shown only while it is about the rule as it stands.
  const tried = test?.result.report?.rules.find(
    ({ require, verdict }) => require === source && verdict !== (isForTeam ? "refused" : "team"),
  );

  return (
    <RowGroup
      name={at}
      title={title}
      badge={
        tried && (
          <span className="hint">
            Last test: <VerdictBadge verdict={tried.verdict} />
          </span>
        )
      }
      actions={arrows}
      onRemove={remove}
    >
      {isBuilt ? (
        <ConditionFields name={`${at}.require`} condition={condition} autoFocus={isNew} />
      ) : (
        <ExpressionField
          name={`${at}.require`}
          label={ALLOWED}
          placeholder="order.status == 'pending'"
          hint={source && !condition && "This can only be edited as an expression."}
          onPick={false}
          onFocus={() => setPrefersExpression(true)}
        />
      )}
      <RadioField
        name={`${at}.otherwise`}
        label="If not"
        fallback="refuse"
        options={{ refuse: "Refuse", team: "A person decides" }}
        onChange={(chosen) => form.set(`${at}.otherwise`, chosen === "team" ? chosen : undefined)}
      />
      <TextField
        name={`${at}.message`}
        label="Tell the visitor why"
        optional
        placeholder={isForTeam ? "Such as: We check large refunds by hand." : "Such as: Returns close after 30 days."}
      />
      <IssuesAt name={at} />
      {condition && (
        <div>
          <Button
            small
            variant="quiet"
            icon={isBuilt ? Braces : MousePointerClick}
            onClick={() => setPrefersExpression(Boolean(isBuilt))}
          >
            {isBuilt ? "Edit as an expression" : "Edit by clicking"}
          </Button>
        </div>
      )}
    </RowGroup>
  );
}
