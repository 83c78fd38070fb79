import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useField } from "../../../form/context.js";
import { FieldGroup } from "../../../form/field.js";
import { isSame } from "../../../form/paths.js";
import { Button, IconButton } from "../../../kit/button.js";
import { sentenceCase } from "../../../kit/format.js";
import { looksSecret } from "../secrets.js";

type Pairs = Record<string, unknown>;
type Row = [name: string, value: unknown];

function rowsOf(pairs: Pairs = {}): Row[] {
  return Object.entries(pairs).flatMap(([name, values]) => [values].flat().map((value): Row => [name, value]));
}

/** Rows of one name make a list. */
function pairsOf(rows: Row[]): Pairs | undefined {
  const pairs = new Map<string, unknown>();
  for (const [typed, value] of rows) {
    const name = typed.trim();
    if (name || value) pairs.set(name, pairs.has(name) ? [pairs.get(name), value].flat() : value);
  }
  return pairs.size > 0 ? Object.fromEntries(pairs) : undefined;
}

interface PairsFieldProps {
  name: string;
  label: string;
  noun: string;
  /** The paths whose values the server keeps secret. */
  stored?: string[];
}

export function PairsField({ name, label, noun, stored }: PairsFieldProps): ReactNode {
  const field = useField<Pairs>(name);
  const [typed, setTyped] = useState<Row[]>([]);
  const rows = isSame(pairsOf(typed), field.value) ? typed : rowsOf(field.value);

  function change(next: Row[]): void {
    setTyped(next);
    field.set(pairsOf(next));
  }

  return (
    <FieldGroup field={field} label={label}>
      {rows.map(([key, value], index) => (
        <div key={index} className="input-group">
          <input
            className="input code pair-name"
            aria-label={`${sentenceCase(noun)} ${index + 1} name`}
            placeholder="Name"
            spellCheck={false}
            value={key}
            onChange={({ target }) => change(rows.with(index, [target.value, value]))}
          />
          <input
            className="input code"
            aria-label={`${sentenceCase(noun)} ${index + 1} value`}
            type={looksSecret(key, value) ? "password" : "text"}
            autoComplete="new-password"
            spellCheck={false}
            placeholder={stored?.includes(`${name}.${key}`) ? "Stored. Leave blank to keep it." : "Value"}
            value={String(value)}
            onChange={({ target }) => change(rows.with(index, [key, target.value]))}
          />
          <IconButton icon={X} label={`Remove ${noun} ${index + 1}`} onClick={() => change(rows.toSpliced(index, 1))} />
        </div>
      ))}
      <div>
        <Button small icon={Plus} onClick={() => change([...rows, ["", ""]])}>
          Add a {noun}
        </Button>
      </div>
    </FieldGroup>
  );
}
