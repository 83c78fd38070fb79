import { Command } from "commander";
import { examples, projectOptions, visitorOptions } from "../options.js";
import type { McpFlags } from "../run/mcp.js";

export const mcpCommand: Command = projectOptions(visitorOptions(new Command("mcp")))
  .summary("offer the folder's tools to an MCP client")
  .description("Serve the tools that have the mcp channel on standard input and output, until the client closes them.")
  .addHelpText("after", examples("splicebox mcp --dir /path/to/my-shop --as ada@example.com"))
  .action(async (flags: McpFlags) => {
    await (await import("../run/mcp.js")).runMcp(flags);
  });
