import type { Project } from "../load.js";
import type { Problem } from "../problem.js";
import { choiceRules } from "./choice.js";
import { wiringRules } from "./wiring.js";

export interface Finding extends Problem {
  severity: "error" | "warning";
  rule: string;
}

const RULES = { ...choiceRules, ...wiringRules };

/** What is valid but likely to go wrong. */
export function lintTools(project: Project): Finding[] {
  return project.tools.flatMap((tool) =>
    Object.entries(RULES).flatMap(([rule, check]) =>
      [...check(tool, project)].map(([path, message]) => ({
        ...tool.placeOf(path),
        severity: "warning" as const,
        rule,
        message,
      })),
    ),
  );
}
