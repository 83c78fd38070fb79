import { randomUUID } from "node:crypto";
import { suggest } from "../extract/suggest.js";
import type { CallFailure, CallResult } from "../protocol/result.js";
import { NO_TERMS, type Terms } from "../protocol/rules.js";
import { MAX_CHAIN, MAX_LOOKUP_CALLS } from "../tool/limits.js";
import { indexByName } from "../tool/tool.js";
import { whyPaused } from "../tool/unsafe.js";
import { checkAccess, whyWithheld } from "./access.js";
import { argumentsAsJson, checkArguments } from "./arguments.js";
import { beginCall, callStages, checkStages, resumeStages, settle } from "./call.js";
import type { Call } from "./call-state.js";
import { CompiledTool, type WorkspaceSettings } from "./compiled-tool.js";
import type { CallContext } from "./context.js";
import { Failure } from "./failure.js";
import type { Read } from "./lookups.js";
import { notify } from "./notify.js";
import { fail } from "./outcome.js";
import type { Runtime } from "./runtime.js";
import type { CallOptions, Survey, Toolbox } from "./toolbox-interface.js";

/** How deep a call lies below the one that was asked for, and how many lookups that one has made at any depth. */
interface Chain {
  depth: number;
  spent: { calls: number };
}

const newChain = (): Chain => ({ depth: 0, spent: { calls: 0 } });

/** A toolbox of tools that are already compiled, so that a server which saves one tool compiles only that one. */
export function assembleToolbox(
  compiled: readonly CompiledTool[],
  settings: WorkspaceSettings,
  runtime: Runtime,
): Toolbox {
  const { workspaceId, languages } = settings;
  const tools = linkAll(compiled);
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
    chain: Chain,
  ): Promise<CallResult> {
    const tool = chain.depth < MAX_CHAIN ? byName.get(name) : undefined;
    if (!tool) return refuseUnknown(name, context, options);
    const call = beginCall(tool, runtime, context, options, chain.depth > 0);
    return settle(call, () => callStages(call, args, readerFor(call, chain)));
  }

  /** The same read is made once for a call, however many lookups ask for it. */
  function readerFor({ context, options: { signal, kind } }: Call, { depth, spent }: Chain): Read {
    const reads = new Map<string, Promise<CallResult>>();
    return (tool, calls) => {
      const keys = calls.map((args) => tool + JSON.stringify(args));
      const fresh = keys.filter((key, index) => !reads.has(key) && keys.indexOf(key) === index).length;
      if (spent.calls + fresh > MAX_LOOKUP_CALLS) return undefined;
      spent.calls += fresh;
      return Promise.all(
        keys.map((key, index) => {
          const read =
            reads.get(key) ?? callTool(tool, calls[index], context, { signal, kind }, { depth: depth + 1, spent });
          reads.set(key, read);
          return read;
        }),
      );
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
        const { terms } = await checkStages(call, args ?? {}, readerFor(call, newChain()), true);
        return { ok: true, ...(terms && hasTerms(terms) && { terms }) } as const;
      });
    },
    call: (name, args, context, options) => callTool(name, args ?? {}, context ?? {}, options ?? {}, newChain()),
    resume(pending, context, options): Promise<CallResult> {
      const tool = byName.get(pending?.tool);
      if (!tool) return refuseUnknown(pending?.tool, context ?? {}, options ?? {});
      const call = beginCall(tool, runtime, context ?? {}, options ?? {}, true);
      return settle(call, () => resumeStages(call, pending));
    },
    close: async () => {},
  };
}

/** Links the tools that read others. A stored tool may be older than a safety check: it stays, and cannot be called. */
function linkAll(tools: readonly CompiledTool[]): CompiledTool[] {
  const all = indexByName(tools.map(({ tool }) => tool));
  return tools.map((compiled) => {
    const { tool, settings, profile } = compiled;
    const pausedReason = whyPaused(tool, all)?.message;
    if (!pausedReason && tool.lookups.length === 0) return compiled;
    return new CompiledTool({ ...tool, pausedReason }, settings, profile.revision, all);
  });
}

function hasTerms({ digest, teamRules }: Terms): boolean {
  return digest !== NO_TERMS || teamRules.length > 0;
}

function shortened(name: unknown): string {
  return typeof name === "string" ? name.slice(0, 64) : `(${typeof name})`;
}
