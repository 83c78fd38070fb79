import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createMcpServer } from "../../mcp/server.js";
import type { ToolService } from "../../mcp/service.js";
import { callTool, describeTools } from "../../mcp/tools.js";
import { toolboxOf } from "../../project/toolbox.js";
import { effectOf } from "../../protocol/effect.js";
import { contextOf } from "../context.js";
import { withProject } from "../open-project.js";
import type { ProjectFlags, VisitorFlags } from "../options.js";
import { count, note } from "../terminal.js";

export type McpFlags = ProjectFlags & VisitorFlags;

export function runMcp(flags: McpFlags): Promise<void> {
  return withProject(flags, async ({ project, runtime }) => {
    const toolbox = toolboxOf(project, runtime);
    const context = { ...contextOf(flags, project), channel: "mcp" as const };
    const tools = describeTools(toolbox, context);
    const service: ToolService = {
      list: async () => tools,
      call: (name, args, _meta, giveUp) => callTool(toolbox, name, args, context, giveUp),
    };
    const server = serveStdio(() => createMcpServer(service), { onerror: ({ message }) => note(message) });
    const waiting = toolbox.survey(context).withheld.filter(({ reason }) => reason === "unverified").length;
    note(`Offering ${count(tools.length, "tool")} over MCP.${waiting ? ` With --as EMAIL, ${waiting} more.` : ""}`);
    const writes = project.tools.filter(({ definition }) => effectOf(definition) === "write" && !definition.channels);
    if (writes.length > 0) note(`Left out: ${count(writes.length, "write")}. To offer one, list mcp in its channels.`);
    await once(process.stdin, "end");
    await server.close();
  });
}
