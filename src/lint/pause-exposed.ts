import type { ToolInput } from "../tool/definition.js";
import { parseTool } from "../tool/parse.js";
import { secretsUsedBy } from "../tool/templated-fields.js";
import { mayExposeRecords } from "./accounts.js";

const PAUSED =
  "It is paused, since anyone who chats could use your key through it. If it reaches customers' records, limit it to " +
  "verified visitors (verified_only), and tell your API who is asking (forward_identity) or add an ownership rule. " +
  "Then make it active (enabled). It can be tested meanwhile.";

/** No source says whose records a key opens, so an imported tool that may need that answer waits for the owner's. */
export function pausedIfExposed<Imported extends { tool?: ToolInput; notes: string[] }>(imported: Imported): Imported {
  const tool = imported.tool && parseTool(imported.tool).tool;
  if (!tool || secretsUsedBy(tool.definition).length === 0 || !mayExposeRecords(tool)) return imported;
  return { ...imported, tool: { ...imported.tool, enabled: false }, notes: [...imported.notes, PAUSED] };
}
