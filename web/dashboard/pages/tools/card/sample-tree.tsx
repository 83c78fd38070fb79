import { type ReactNode, useMemo } from "react";
import { isContainer } from "../../../form/paths.js";
import { counted } from "../../../kit/format.js";
import { type Keys, pathOf } from "./mapping.js";

const MAX_LINES = 400;
const ITEMS_SHOWN = 2;
const MAX_TEXT = 120;

function linesOf(sample: unknown): { keys: Keys; value: unknown }[] {
  const lines: { keys: Keys; value: unknown }[] = [];
  function visit(value: unknown, keys: Keys): void {
    if (lines.length === MAX_LINES) return;
    if (keys.length > 0) lines.push({ keys, value });
    if (!isContainer(value)) return;
    const children = Array.isArray(value) ? value.slice(0, ITEMS_SHOWN).entries() : Object.entries(value);
    for (const [key, child] of children) visit(child, [...keys, key]);
  }
  visit(sample, []);
  return lines;
}

interface SampleTreeProps {
  sample: unknown;
  label?: string;
  /** A list can be clicked too. */
  lists?: boolean;
  onPick(keys: Keys, value: unknown): void;
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return `(${counted(value.length, "item")})`;
  return isContainer(value) ? "" : String(value).slice(0, MAX_TEXT);
}

export function SampleTree({ sample, label = "Sample response", lists, onPick }: SampleTreeProps): ReactNode {
  const lines = useMemo(() => linesOf(sample), [sample]);
  return (
    <ul className="sample plain-list" aria-label={label}>
      {lines.map(({ keys, value }) => (
        <li key={pathOf(keys)} style={{ paddingLeft: (keys.length - 1) * 14 }}>
          {isContainer(value) && !(lists && Array.isArray(value)) ? (
            <span className="sample-line muted">
              {keys.at(-1)} {textOf(value)}
            </span>
          ) : (
            <button type="button" className="sample-line" title={pathOf(keys)} onClick={() => onPick(keys, value)}>
              <span className="muted">{keys.at(-1)}</span> {textOf(value)}
            </button>
          )}
        </li>
      ))}
      {lines.length === MAX_LINES && <li className="sample-line muted">… For what follows, type its path below.</li>}
    </ul>
  );
}
