import type { Project, ProjectTool } from "../load.js";

export type Remarks = Iterable<[path: string, message: string]>;

/** Rules by the name that their findings carry. */
export type Rules = Record<string, (tool: ProjectTool, project: Project) => Remarks>;
