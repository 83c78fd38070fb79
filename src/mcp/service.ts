import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { version } from "../package.js";

export const SERVER_INFO = { name: "splicebox", version };

export type Meta = Record<string, unknown> | undefined;

/** What a transport serves: a project folder's tools, or a workspace's. */
export interface ToolService {
  list(meta: Meta): Promise<Tool[]>;
  /** `giveUp` is a function because few calls need a signal, and making one is slow. */
  call(name: string, args: unknown, meta: Meta, giveUp: () => AbortSignal): Promise<CallToolResult>;
}
