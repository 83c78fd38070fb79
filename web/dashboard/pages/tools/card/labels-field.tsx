import { type ReactNode, useState } from "react";
import { isSame } from "../../../form/paths.js";

type Labels = Record<string, string>;

interface LabelsFieldProps {
  label: string;
  labels?: Labels;
  onChange(labels: Labels | undefined): void;
}

/** A line that has no `=` yet labels nothing. */
function labelsIn(text: string): Labels | undefined {
  const lines = Array.from(text.matchAll(/^([^=\n]*)=(.*)$/gm), ([, code = "", words = ""]) => [
    code.trim(),
    words.trim(),
  ]);
  const entries = lines.filter(([code]) => code);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The words for a card's coded values, as one `value = words` a line. */
export function LabelsField({ label, labels, onChange }: LabelsFieldProps): ReactNode {
  const [typed, setTyped] = useState("");
  const lines = Object.entries(labels ?? {}).map(([code, words]) => `${code} = ${words}`);
  return (
    <div className="card-labels">
      <textarea
        className="input"
        aria-label={label}
        rows={2}
        placeholder={"true = In stock\nfalse = Sold out"}
        value={isSame(labelsIn(typed), labels) ? typed : lines.join("\n")}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(labelsIn(target.value));
        }}
      />
      <p className="hint">One value = words on each line. * stands for any other value.</p>
    </div>
  );
}
