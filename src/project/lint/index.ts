import { lintTool } from "../../lint/index.js";
import type { Project } from "../load.js";
import type { Problem } from "../problem.js";
import { folderRules } from "./folder.js";

export interface Finding extends Problem {
  severity: "error" | "warning";
  rule: string;
}

/** What is valid but likely to go wrong, each at its file and line. */
export function lintTools(project: Project): Finding[] {
  return project.tools.flatMap((tool) =>
    lintTool(tool, project, folderRules).map(({ path, ...warning }) => ({ ...tool.placeOf(path), ...warning })),
  );
}
