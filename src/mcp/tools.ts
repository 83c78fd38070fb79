import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { awaitJob } from "../call/await-job.js";
import type { CallContext } from "../call/context.js";
import type { Toolbox } from "../call/toolbox-interface.js";
import type { CallResult } from "../protocol/result.js";

const KIND = { kind: "mcp" };
const IDEMPOTENT = ["PUT", "DELETE"];
const STILL_RUNNING = "The job was started, and has not finished. Its result is not known. Do not start it again.";

export function describeTools(toolbox: Toolbox, context: CallContext): Tool[] {
  return toolbox.survey(context).offered.map(({ name, displayName, description, parameters, effect, method }) => ({
    name,
    title: displayName,
    description,
    inputSchema: parameters as Tool["inputSchema"],
    annotations: {
      readOnlyHint: effect === "read",
      // No definition says that a write only adds, so a client should ask before any.
      destructiveHint: effect === "write",
      idempotentHint: effect === "read" || IDEMPOTENT.includes(method),
      openWorldHint: true,
    },
  }));
}

/** A client has no conversation for a follow-up to arrive in, so a job is waited for, until `giveUp()` aborts. */
export async function callTool(
  toolbox: Toolbox,
  name: string,
  args: unknown,
  context: CallContext,
  giveUp: () => AbortSignal,
): Promise<CallToolResult> {
  const first = await toolbox.call(name, args, context, KIND);
  if (!first.ok || !first.pending) return resultOf(first);
  return resultOf(await awaitJob(toolbox, first, context, { kind: "poll", signal: giveUp() }));
}

export function failedCall(code: string, text: string): CallToolResult {
  return { content: [{ type: "text", text }], isError: true, _meta: { "splicebox/code": code } };
}

/** A model reads this, so a failure's `detail` stays out. */
function resultOf(result: CallResult): CallToolResult {
  if (!result.ok) return failedCall(result.code, result.text);
  if (result.pending) return failedCall("timeout", STILL_RUNNING);
  return { content: [{ type: "text", text: result.text }], structuredContent: { data: result.data } };
}
