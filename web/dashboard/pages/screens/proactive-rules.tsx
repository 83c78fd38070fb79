import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { ProactiveRule, ScreenDefinition } from "../../../../src/api/screens.js";
import type { ToolView } from "../../../../src/api/tools.js";
import { effectOf } from "../../../../src/protocol/effect.js";
import { useAll } from "../../api/queries.js";
import { useFormScope } from "../../form/context.js";
import { IssuesAt } from "../../form/field.js";
import { SelectField, TextField } from "../../form/fields.js";
import { NumberField } from "../../form/parsed-fields.js";
import { RowGroup } from "../../form/row-group.js";
import { Button } from "../../kit/button.js";
import { askedOf, titleOf } from "../tools/draft.js";
import { RuleArgument } from "./rule-argument.js";

export function ProactiveRules({ screen }: { screen: ScreenDefinition }): ReactNode {
  const { form } = useFormScope();
  const { data: tools } = useAll<ToolView>("/tools");
  const usable = tools?.filter((tool) => effectOf(tool) === "read" && !tool.confirm) ?? [];
  const options = Object.fromEntries(usable.map((tool) => [tool.name, titleOf(tool)]));
  const slots = [...new Set(screen.routes.flatMap((route) => route.split(/[/?#]/)))].flatMap((part) =>
    part.startsWith(":") ? part.slice(1) : [],
  );
  const parametersOf = (name: string): ReturnType<typeof askedOf> =>
    askedOf(tools?.find((tool) => tool.name === name) ?? {});

  /** An input that is named like a part of the address starts with that part. */
  function argumentsFor(tool: string): ProactiveRule["arguments"] {
    const named = parametersOf(tool).filter(({ name }) => slots.includes(name));
    return Object.fromEntries(named.map(({ name }) => [name, { route: name }]));
  }

  function add(): void {
    const tool = usable[0]?.name ?? "";
    form.set("proactive", [
      ...screen.proactive,
      { tool, delay_seconds: 5, arguments: argumentsFor(tool), message: "" },
    ]);
  }

  return (
    <>
      <div>
        <h3>Proactive rules</h3>
        <p className="hint">
          A rule looks something up while a visitor is on this screen. If it finds anything, the widget opens to show
          it.
          {tools && usable.length === 0 && " First add a tool that only reads."}
        </p>
      </div>
      {screen.proactive.map((rule, index) => {
        const at = `proactive.${index}`;
        const parameters = parametersOf(rule.tool);
        const names = new Set([...parameters.map(({ name }) => name), ...Object.keys(rule.arguments)]);
        return (
          <RowGroup key={at} name={at} title={`Rule ${index + 1}`}>
            <div className="columns">
              <SelectField
                name={`${at}.tool`}
                label="Tool"
                options={options}
                onChange={(tool) => form.set(at, { ...rule, tool, arguments: argumentsFor(tool) })}
              />
              <NumberField name={`${at}.delay_seconds`} label="Seconds to wait first" />
            </div>
            {[...names].map((name) => (
              <RuleArgument key={name} rule={at} name={name} all={rule.arguments} slots={slots} />
            ))}
            <TextField name={`${at}.message`} label="Message" placeholder="Here is the latest on your order." />
          </RowGroup>
        );
      })}
      <IssuesAt name="proactive" />
      <div>
        <Button icon={Plus} disabled={usable.length === 0} onClick={add}>
          Add a rule
        </Button>
      </div>
    </>
  );
}
