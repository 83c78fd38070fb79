import type { Change } from "../protocol/differences.js";
import type { Step } from "../sync/step.js";
import { paint } from "./terminal.js";

const SIGNS = { add: paint("green", "+"), change: paint("yellow", "~"), remove: paint("red", "-") };
const LONGEST_VALUE = 100;

export function drawStep({ action, kind, name, changes }: Step): string {
  return [`${SIGNS[action]} ${kind} ${name}`, ...changes.map(drawChange)].join("\n    ");
}

function drawChange({ path, before, after }: Change): string {
  if (before === undefined && after === undefined) return `${path} ${paint("dim", "(changed)")}`;
  const [old = "", now = ""] = [before, after].map((value) => JSON.stringify(value) ?? "nothing");
  // A long value is shown from just before where it starts to differ.
  const differsAt = old.split("").findIndex((letter, index) => letter !== now[index]);
  const start = Math.max(old.length, now.length) > LONGEST_VALUE ? Math.max(0, differsAt - 20) : 0;
  const cut = (text: string): string =>
    `${start > 0 ? "…" : ""}${text.slice(start, start + LONGEST_VALUE)}${text.length > start + LONGEST_VALUE ? "…" : ""}`;
  return `${path}: ${paint("red", cut(old))} → ${paint("green", cut(now))}`;
}
