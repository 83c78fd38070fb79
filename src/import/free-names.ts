import type { ToolInput } from "../tool/definition.js";
import type { Secrets } from "../tool/template.js";
import { secretPlaceholder } from "./names.js";

export interface WithSecrets {
  tool: ToolInput;
  secrets: Record<string, string>;
}

/** A secret whose name already has another value among the `known` becomes `NAME_2`. */
export function withFreeNames({ tool, secrets }: WithSecrets, ...known: Secrets[]): WithSecrets {
  let written = JSON.stringify(tool);
  const renamed: Record<string, string> = {};
  for (const [wanted, value] of Object.entries(secrets)) {
    const isTaken = (name: string): boolean =>
      (name !== wanted && (name in secrets || name in renamed)) ||
      known.some((variables) => (variables[name] ?? value) !== value);
    let name = wanted;
    for (let count = 2; isTaken(name); count++) name = `${wanted}_${count}`;
    written = written.replaceAll(secretPlaceholder(wanted), secretPlaceholder(name));
    renamed[name] = value;
  }
  return { tool: JSON.parse(written), secrets: renamed };
}
