import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

interface FilterProps<Value> {
  label: string;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

export function SearchBox({ label, value, onChange }: FilterProps<string>): ReactNode {
  return (
    <div className="search">
      <Search />
      <input
        className="input"
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}

/** A list of values, or each value with its label. */
export type Choices<Value extends string = string> = readonly Value[] | Partial<Record<Value, string>>;

export function entriesOf(choices: Choices): [value: string, label: string][] {
  return Array.isArray(choices)
    ? choices.map((value) => [value, value])
    : (Object.entries(choices) as [string, string][]);
}

export function Options({ choices }: { choices: Choices }): ReactNode {
  return entriesOf(choices).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** A choice that is not part of a form. */
export function Select<Value extends string>({
  label,
  value,
  onChange,
  options,
}: FilterProps<Value> & { options: Choices<Value> }): ReactNode {
  return (
    <select
      className="input filter"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value as Value)}
    >
      <Options choices={options} />
    </select>
  );
}

/** `value`, once it has stopped changing. */
export function useSettled<Value>(value: Value, ms = 250): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

/** Whether every word of a search is somewhere in the texts. */
export function matches(search: string, ...texts: (string | undefined)[]): boolean {
  const all = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
