import { MousePointerClick, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useField } from "../../../form/context.js";
import { FieldGroup } from "../../../form/field.js";
import { IconButton } from "../../../kit/button.js";
import { Select } from "../../../kit/filters.js";
import { COMPARISONS, type Comparison, formOf } from "../../../rules/comparisons.js";
import { type Condition, literalOf, pathsOf, quantifierOf, writeCondition } from "../../../rules/condition.js";
import { keyOfPath, listsIn, type Path, QUANTIFIERS, wordsOfPath } from "../../../rules/paths.js";
import { useTester } from "../test/tester.js";
import { POSITION } from "./expression-field.js";
import { requireFor } from "./expressions.js";
import { PickButton } from "./pick-button.js";
import { conditionFor, kindOf, sampleOf, valueIn } from "./sample.js";

export const ALLOWED = "Allowed only if";

const COMPARISON_NAMES = Object.keys(COMPARISONS) as Comparison[];
const GROUPS = [...new Set(Object.values(COMPARISONS).map(({ group }) => group))];

/** "Is one of" a field in a list's items is the same as "is" for at least one item. */
function withOtherValue(condition: Condition, path: Path): Condition {
  const inList = path.includes(null);
  const single: Partial<Record<Comparison, Comparison>> = { oneOf: "is", noneOf: "isNot" };
  const comparison = (inList && single[condition.comparison]) || condition.comparison;
  const own = listsIn([condition.subject]).map(keyOfPath);
  const added = listsIn([path]).filter((list) => !own.includes(keyOfPath(list)));
  const quantifiers = { ...condition.quantifiers };
  for (const list of added) quantifiers[keyOfPath(list)] = comparison === "is" ? "exists" : "all";
  return { ...condition, comparison, other: { path }, quantifiers };
}

interface ConditionProps {
  name: string;
  condition: Condition;
  autoFocus: boolean;
}

/** A rule's `require`, as a sentence of controls. */
export function ConditionFields({ name, condition, autoFocus }: ConditionProps): ReactNode {
  const field = useField(name);
  const { tool, test } = useTester();
  const [typing, setTyping] = useState<{ text: string; expression: string }>();
  const { subject, comparison, other, quantifiers } = condition;
  const { takes, unit } = formOf(comparison);
  const kind = kindOf(subject, valueIn(sampleOf(tool, test), subject), tool);
  const written = other.typed?.map(({ text }) => text).join("\n") ?? "";
  const change = (next: Partial<Condition>): void => field.set(requireFor({ ...condition, ...next }));
  const inWords = (messages: string[]): string[] => messages.map((message) => message.replace(POSITION, ""));

  function typedAs(text: string, chosen: Comparison): Condition {
    const lines = text.split("\n").flatMap((line) => line.trim() || []);
    const kept = formOf(chosen).takes === "values" ? lines : lines.slice(0, 1);
    const typed = kept.map((line) => literalOf(line, chosen, kind === "number"));
    return { ...condition, comparison: chosen, other: { typed } };
  }

  function type(text: string): void {
    const next = typedAs(text, comparison);
    setTyping({ text, expression: writeCondition(next) });
    change(next);
  }

  function compare(chosen: Comparison): void {
    const takesList = formOf(chosen).takes === "values";
    const keepsPath = other.path && takesList === (takes === "values");
    change(keepsPath ? { comparison: chosen } : typedAs(written, chosen));
  }

  /** A value of the same kind keeps the rest of the rule. */
  function setSubject(path: Path, value: unknown): void {
    const isAlike = value === undefined || kindOf(path, value, tool) === kind;
    change(isAlike && kind !== "text" ? { subject: path } : conditionFor(path, value, tool));
  }

  const Typed = (takes === "values" ? "textarea" : "input") as "input";
  return (
    <FieldGroup field={{ ...field, errors: inWords(field.errors), warnings: inWords(field.warnings) }} label={ALLOWED}>
      {listsIn(pathsOf(condition)).map((list) => (
        <div key={keyOfPath(list)} className="row">
          for
          <Select
            label={`Which items of ${wordsOfPath(list)}`}
            options={QUANTIFIERS}
            value={quantifierOf(condition, list)}
            onChange={(chosen) => change({ quantifiers: { ...quantifiers, [keyOfPath(list)]: chosen } })}
          />
          <span className="grow">in {wordsOfPath(list)}:</span>
        </div>
      ))}
      <div className="row condition">
        <PickButton className="button picked" question="What should the rule check?" onPick={setSubject}>
          {wordsOfPath(subject)}
        </PickButton>
        <select
          className="input filter"
          aria-label="Comparison"
          value={comparison}
          onChange={({ target }) => compare(target.value as Comparison)}
        >
          {GROUPS.map((group) => (
            <optgroup key={group} label={group}>
              {COMPARISON_NAMES.filter((one) => formOf(one).group === group).map((one) => (
                <option key={one} value={one}>
                  {[formOf(one).words, formOf(one).unit].filter(Boolean).join(" … ")}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        {takes !== "nothing" && (
          <div className="input-group other-side">
            {other.typed && (
              <Typed
                className="input"
                aria-label={takes === "values" ? "Values, one per line" : "Value"}
                placeholder={takes === "values" ? "One per line" : undefined}
                autoComplete="off"
                autoFocus={autoFocus}
                value={typing?.expression === writeCondition(condition) ? typing.text : written}
                onChange={({ target }) => type(target.value)}
                {...field.control}
              />
            )}
            <PickButton
              className={other.path ? "button picked" : "button"}
              icon={other.path ? undefined : MousePointerClick}
              title="Compare with another value"
              question="Compare it with what?"
              onPick={(path) => change(withOtherValue(condition, path))}
            >
              {other.path ? wordsOfPath(other.path) : "Pick"}
            </PickButton>
            {other.path && <IconButton icon={X} label="Type a value instead" onClick={() => type("")} />}
            {other.path && unit}
          </div>
        )}
      </div>
    </FieldGroup>
  );
}
