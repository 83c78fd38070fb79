import type { Tool } from "../tool/tool.js";

export type Remarks = Iterable<[path: string, message: string]>;

/** A tool and those beside it, oldest first. */
export interface ToolSet {
  tools: Tool[];
}

/** Rules by the name that their findings carry. */
export type Rules<Around extends ToolSet = ToolSet> = Record<string, (tool: Tool, around: Around) => Remarks>;
