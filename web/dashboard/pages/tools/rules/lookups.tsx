import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isLookupName } from "../../../../../src/protocol/lookup-name.js";
import { useField } from "../../../form/context.js";
import { IssuesAt } from "../../../form/field.js";
import { SelectField, TextControl } from "../../../form/fields.js";
import { RowGroup } from "../../../form/row-group.js";
import { Button } from "../../../kit/button.js";
import { Menu } from "../../../kit/menu.js";
import { Disclosure } from "../../../kit/page.js";
import { type Path, writePath, writeValues } from "../../../rules/paths.js";
import { keysOf } from "../../../rules/tokens.js";
import { askedOf, type Draft, type Lookup, type SectionProps } from "../draft.js";
import { ExpressionField } from "./expression-field.js";
import { pathsIn, withLookupName } from "./expressions.js";
import { lookupOf, nameFor, sourcesFor } from "./new-lookup.js";

export function Lookups({ form, tools }: SectionProps & { tools?: Draft[] }): ReactNode {
  const tool = form.values;
  const sources = sourcesFor(tool, tools ?? []);
  const add = (source: Draft): void => form.set(`lookups.${nameFor(source, tool)}`, lookupOf(source, tool));
  return (
    <>
      {Object.entries(tool.lookups ?? {}).map(([name, lookup], index) => (
        <LookupRow key={index} form={form} name={name} lookup={lookup} sources={sources} />
      ))}
      <IssuesAt name="lookups" />
      <div>
        <Menu items={sources.map((source) => ({ label: source.name ?? "", onSelect: () => add(source) }))}>
          <Button small icon={Plus}>
            Add a lookup
          </Button>
        </Menu>
        {tools && sources.length === 0 && (
          <p className="muted">First create a tool that reads the record, such as get_order.</p>
        )}
      </div>
    </>
  );
}

interface RowProps extends SectionProps {
  name: string;
  lookup: Lookup;
  sources: Draft[];
}

function LookupRow({ form, name, lookup, sources }: RowProps): ReactNode {
  const tool = form.values;
  const at = `lookups.${name}`;
  const named = (wanted: string): Draft => sources.find((source) => source.name === wanted) ?? { name: wanted };
  const taken = askedOf(named(lookup.tool));
  const [first] = useState(lookup.arguments ?? {});
  const given = lookup.arguments ?? {};
  const required = taken.flatMap(({ name, required }) => (required ? name : []));
  const all = [...new Set([...taken.map(({ name }) => name), ...Object.keys(given)])];
  const isInSight = (key: string): boolean => required.includes(key) || Object.hasOwn(first, key);

  function setArgument(key: string, text: string | undefined): void {
    const entries = Object.entries({ ...given, [key]: text }).filter(([, one]) => one !== undefined && one !== "");
    form.set(`${at}.arguments`, entries.length > 0 ? Object.fromEntries(entries) : undefined);
  }

  /** A value in a list, for a parameter that takes one value, means a call for each item. */
  function pickArgument(key: string, path: Path): void {
    const list = path.indexOf(null);
    const isEach = list >= 0 && taken.find(({ name }) => name === key)?.type !== "array";
    if (isEach) form.set(`${at}.each`, writePath(path.slice(0, list)));
    setArgument(key, writeValues(isEach ? ["item", ...path.slice(list + 1)] : path));
  }

  const argument = (key: string): ReactNode => (
    <ExpressionField
      key={key}
      name={`${at}.arguments.${key}`}
      label={key}
      optional={!required.includes(key)}
      placeholder="Pick a value, or write 'text' in quotes"
      own={{ value: given[key], set: (text) => setArgument(key, text) }}
      above={name}
      onPick={(path) => pickArgument(key, path)}
    />
  );
  const remove = (): void => form.set(Object.keys(tool.lookups ?? {}).length > 1 ? at : "lookups", undefined);

  return (
    <RowGroup name={at} title={`Lookup ${name}`} onRemove={remove}>
      <div className="columns">
        <SelectField
          name={`${at}.tool`}
          label="Read with"
          options={sources.map((source) => source.name ?? "")}
          onChange={(chosen) => form.set(at, lookupOf(named(chosen), tool))}
        />
        <LookupName form={form} name={name} />
      </div>
      {all.filter(isInSight).map(argument)}
      <IssuesAt name={`${at}.arguments`} />
      <Disclosure summary={lookup.each ? `Once for each item of ${lookup.each}` : "More"}>
        {all.filter((key) => !isInSight(key)).map(argument)}
        <ExpressionField
          name={`${at}.each`}
          label="Repeat for each item of"
          optional
          placeholder="order.parcel_ids"
          hint="Reads one record for each item of a list. Above, write item for the item."
          above={name}
          onPick={(path) => form.set(`${at}.each`, writeValues(path))}
        />
      </Disclosure>
    </RowGroup>
  );
}

/** The name changes when the field is left, so that no expression ever holds half of it. */
function LookupName({ form, name }: SectionProps & { name: string }): ReactNode {
  const field = useField(`lookups.${name}`);
  const [typed, setTyped] = useState<string>();
  const text = typed ?? name;
  const variables = pathsIn(form.values).flatMap((token) => (token.isVariable ? keysOf(token).slice(0, 1) : []));
  const isTaken = [...Object.keys(form.values.lookups ?? {}), ...variables].includes(text);
  const isWrong = text !== name && (isTaken || !isLookupName(text));
  const problem = isTaken ? "This name is in use." : "This cannot be a name. Choose one like order.";

  function finish(): void {
    if (text !== name && !isWrong) form.update((tool) => withLookupName(tool, name, text));
    setTyped(undefined);
  }

  return (
    <TextControl
      field={isWrong ? { ...field, warnings: [problem] } : field}
      label="Call it"
      code
      text={text}
      onText={setTyped}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        finish();
      }}
    />
  );
}
