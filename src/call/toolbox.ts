import { DEFAULT_HEADER_PREFIX } from "../tool/checks/headers.js";
import type { ToolInput } from "../tool/definition.js";
import { parseTools } from "../tool/parse-set.js";
import { assembleToolbox } from "./assemble.js";
import { CompiledTool, type WorkspaceSettings } from "./compiled-tool.js";
import { createRuntime, type Runtime, type RuntimeOptions } from "./runtime.js";
import type { Toolbox } from "./toolbox-interface.js";

export interface ToolboxOptions extends Partial<WorkspaceSettings>, RuntimeOptions {
  tools: readonly ToolInput[];
  /** Shares connections, tokens and limits with other toolboxes. Its own options then apply, and the caller closes it. */
  runtime?: Runtime;
}

const DEFAULT_ISSUER = "spliceai";

/** Throws `InvalidToolError` for a bad definition, and does no I/O. */
export function createToolbox(options: ToolboxOptions): Toolbox {
  return openToolbox(options, { keepUnsafe: false });
}

/** With `keepUnsafe`, as for a project's files, an unsafe tool is paused and the others work. */
export function openToolbox(options: ToolboxOptions, how: { keepUnsafe: boolean }): Toolbox {
  const settings: WorkspaceSettings = {
    workspaceId: options.workspaceId ?? "default",
    secrets: Object.fromEntries(Object.entries(options.secrets ?? {}).map(([name, value]) => [name, `${value ?? ""}`])),
    languages: options.languages?.length ? [...options.languages] : ["en"],
    headerPrefix: options.headerPrefix ?? DEFAULT_HEADER_PREFIX,
    issuer: options.issuer ?? DEFAULT_ISSUER,
  };
  const runtime = options.runtime ?? createRuntime(options);
  const tools = parseTools(options.tools, { ...settings, egress: runtime.transport.policy }, how);
  const toolbox = assembleToolbox(
    tools.map((tool) => new CompiledTool(tool, settings)),
    settings,
    runtime,
  );
  return options.runtime ? toolbox : { ...toolbox, close: runtime.close };
}
