import { isOpenAccountTool } from "../lint/accounts.js";
import { parseTool } from "../tool/parse.js";
import { secretsUsedBy } from "../tool/templated-fields.js";
import type { Imported } from "./import-save.js";

const PAUSED =
  "It is paused: with your key, anyone who chats could reach any customer's records. Add verified_only and " +
  'forward_identity, or an ownership rule, then remove "enabled: false". "splicebox call" works meanwhile.';

/** No source says whose records a key opens, so a tool that seems to need that answer waits for the owner's. */
export function pausedIfExposed(imported: Imported): Imported {
  const { tool } = parseTool(imported.tool);
  if (!tool || secretsUsedBy(tool.definition).length === 0 || !isOpenAccountTool(tool)) return imported;
  return { ...imported, tool: { ...imported.tool, enabled: false }, notes: [...imported.notes, PAUSED] };
}
