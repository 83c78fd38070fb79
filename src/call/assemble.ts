import { randomUUID } from "node:crypto";
import type { CallFailure, CallResult } from "../protocol/result.js";
import { suggest } from "../tool/suggest.js";
import { indexByName } from "../tool/tool.js";
import { whyPaused } from "../tool/unsafe.js";
import { checkAccess, whyWithheld } from "./access.js";
import { argumentsAsJson, checkArguments } from "./arguments.js";
import { beginCall, callStages, checkStages, resumeStages, settle } from "./call.js";
import type { Call } from "./call-state.js";
import { CompiledTool, type WorkspaceSettings } from "./compiled-tool.js";
import type { CallContext } from "./context.js";
import { Failure } from "./failure.js";
import { notify } from "./notify.js";
import { fail } from "./outcome.js";
import type { Runtime } from "./runtime.js";
import { argumentsFor, type CallSource } from "./sources.js";
import type { CallOptions, Survey, Toolbox } from "./toolbox-interface.js";

const MAX_SOURCE_DEPTH = 3;

/** A toolbox of tools that are already compiled, so that a server which saves one tool compiles only that one. */
export function assembleToolbox(
  compiled: readonly CompiledTool[],
  settings: WorkspaceSettings,
  runtime: Runtime,
): Toolbox {
  const { workspaceId, languages } = settings;
  const tools = withUnsafePaused(compiled);
  const byName = new Map(tools.map((tool) => [tool.profile.name, tool]));

  function refusal(error: unknown): CallFailure {
    return fail(error, { secrets: [], accepted: false, startedAt: performance.now() });
  }

  function unknownTool(name: string): Failure {
    return new Failure("unknown_tool", `There is no tool named ${name}.${suggest(name, [...byName.keys()])}`);
  }

  async function refuseUnknown(name: unknown, context: CallContext, { kind }: CallOptions): Promise<CallFailure> {
    const tool = shortened(name);
    const { channel = "website", conversationId } = context;
    const entry = { id: randomUUID(), time: runtime.now(), workspaceId, tool, channel, kind, conversationId };
    notify(runtime, () => runtime.audit?.record({ ...entry, code: "unknown_tool", durationMs: 0 }));
    return refusal(unknownTool(tool));
  }

  function callTool(
    name: string,
    args: unknown,
    context: CallContext,
    options: CallOptions,
    depth: number,
  ): Promise<CallResult> {
    const tool = depth < MAX_SOURCE_DEPTH ? byName.get(name) : undefined;
    if (!tool) return refuseUnknown(name, context, options);
    const call = beginCall(tool, runtime, context, options, depth > 0);
    return settle(call, () => callStages(call, args, sourcesFor(call, depth)));
  }

  function sourcesFor({ context, options }: Call, depth: number): CallSource {
    const reads = new Map<string, Promise<CallResult>>();
    return (source, given, checked) => {
      const declared = byName.get(source)?.profile.parameters;
      const args = declared ? argumentsFor(declared, given, checked) : {};
      const key = JSON.stringify([source, args]);
      const read =
        reads.get(key) ?? callTool(source, args, context, { signal: options.signal, kind: options.kind }, depth + 1);
      reads.set(key, read);
      return read;
    };
  }

  function survey(context?: CallContext): Survey {
    const found: Survey = { offered: [], withheld: [] };
    for (const tool of tools) {
      const reason = whyWithheld(tool, context ?? {});
      if (reason) found.withheld.push({ tool: tool.profile, reason });
      else found.offered.push(tool.profile);
    }
    return found;
  }

  return {
    workspaceId,
    languages,
    runtime,
    survey,
    list: (context) =>
      survey(context).offered.map(({ name, description, parameters }) => ({ name, description, parameters })),
    prepare(name, args, context = {}): ReturnType<Toolbox["prepare"]> {
      try {
        const tool = byName.get(name);
        if (!tool) throw unknownTool(shortened(name));
        checkAccess(tool, context);
        return {
          ok: true,
          arguments: argumentsAsJson(checkArguments(tool, args ?? {}, context), tool.tool.parameters),
        };
      } catch (error) {
        return refusal(error);
      }
    },
    check(name, args, context, options): ReturnType<Toolbox["check"]> {
      const tool = byName.get(name);
      if (!tool) return refuseUnknown(name, context ?? {}, options ?? {});
      const call = beginCall(tool, runtime, context ?? {}, options ?? {}, false);
      return settle(call, async () => {
        await checkStages(call, args ?? {}, sourcesFor(call, 0));
        return { ok: true } as const;
      });
    },
    call: (name, args, context, options) => callTool(name, args ?? {}, context ?? {}, options ?? {}, 0),
    resume(pending, context, options): Promise<CallResult> {
      const tool = byName.get(pending?.tool);
      if (!tool) return refuseUnknown(pending?.tool, context ?? {}, options ?? {});
      const call = beginCall(tool, runtime, context ?? {}, options ?? {}, true);
      return settle(call, () => resumeStages(call, pending));
    },
    close: async () => {},
  };
}

/** A stored tool may be older than a safety check. It stays in the toolbox, and cannot be called. */
function withUnsafePaused(tools: readonly CompiledTool[]): CompiledTool[] {
  const all = indexByName(tools.map(({ tool }) => tool));
  return tools.map((compiled) => {
    const { tool, settings, profile } = compiled;
    const pausedReason = whyPaused(tool, all)?.message;
    return pausedReason ? new CompiledTool({ ...tool, pausedReason }, settings, profile.revision) : compiled;
  });
}

function shortened(name: unknown): string {
  return typeof name === "string" ? name.slice(0, 64) : `(${typeof name})`;
}
