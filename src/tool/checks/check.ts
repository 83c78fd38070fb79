import type { ToolDefinition } from "../definition.js";
import type { Issue } from "../invalid-tool.js";
import type { Secrets } from "../template.js";
import type { Tool } from "../tool.js";

/** What a definition is checked against. A check whose part is left out is skipped. */
export interface Surroundings {
  secrets?: Secrets;
  egress?: { refuseUrl(url: URL): string | undefined };
  /** The start of Splicebox's own header names; `X-Splice` when left out. */
  headerPrefix?: string;
}

/** A check across fields. It is skipped when a field that it reads is itself wrong, so one mistake is reported once. */
export interface Check {
  reads: (keyof ToolDefinition)[];
  check(tool: Tool, surroundings: Surroundings): Iterable<Issue>;
}
