import type { TestRequest, TestResult, ToolDraft } from "../../api/tools.js";
import { redactText, secretsOf } from "../../call/redact.js";
import type { CallOptions, WireExchange } from "../../call/toolbox-interface.js";
import type { RuleReport } from "../../protocol/rules.js";
import type { Tool } from "../../tool/tool.js";
import type { Caller } from "../caller.js";
import { MINUTE_MS, spend } from "../limits.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import { actAs, callerAsVisitor } from "../stated-visitor.js";
import { contextOf } from "./call.js";
import { checkSentDraft } from "./check-draft.js";
import { credentialsAsSecrets } from "./credentials.js";
import { checkRoom } from "./plans.js";
import { toolboxWith } from "./toolbox-with.js";
import { checkUnfinished, withMistakes } from "./unfinished.js";
import { toolNamed, toolsFor, type WorkspaceTools } from "./workspace-tools.js";

export async function testTool(
  services: Services,
  caller: Caller,
  name: string,
  request: TestRequest,
): Promise<TestResult> {
  const tools = await toolsFor(services, caller);
  const { tool, profile } = toolNamed(tools, name);
  return runTest(services, caller, { tools, tool, revision: profile.revision }, request);
}

export async function testDraft(
  services: Services,
  caller: Caller,
  request: TestRequest & ToolDraft,
): Promise<TestResult> {
  const stored = await toolsFor(services, caller);
  const check = (tool: ToolDraft["tool"]): Tool => checkSentDraft(services, stored, { ...request, tool });
  const { tool, mistakes } = request.dry_run
    ? checkUnfinished(request.tool, check)
    : { tool: check(request.tool), mistakes: [] };
  // What the draft replaces or brings is hidden from its result too, so each group gets names of its own.
  const hidden = [stored.settings.secrets, credentialsAsSecrets([tool.definition])].flatMap(Object.values);
  const secrets = {
    ...stored.settings.secrets,
    ...request.secrets,
    ...Object.fromEntries(hidden.map((value, index) => [`{${index}}`, value])),
  };
  const tools = { ...stored, settings: { ...stored.settings, secrets } };
  const result = await runTest(services, caller, { tools, tool, revision: "draft" }, request);
  return withMistakes(result, request.tool, mistakes);
}

/** The real call by the production path, or all of it up to the request. The `test` channel passes a pause, and is never answered from a cache. */
async function runTest(
  services: Services,
  caller: Caller,
  { tools, tool, revision }: { tools: WorkspaceTools; tool: Tool; revision: string },
  request: TestRequest,
): Promise<TestResult> {
  const { store, settings } = services;
  const { definition } = tool;
  const { name, emits_event } = definition;
  if (!tools.stored.has(name) || tools.overPlan.has(name)) {
    checkRoom(definition, tools.stored.values(), (await currentWorkspace(services, caller.workspaceId)).plan);
  }
  const key = `test:${caller.memberId ?? caller.id}`;
  await spend(store, { key, limit: settings.limits.tests_per_minute, windowMs: MINUTE_MS }, "tests");
  const visitor = request.visitor ? await actAs(store, caller, request.visitor, name) : callerAsVisitor(caller);

  // A tool that the plan has no room for cannot be tested, so no lookup may read it either.
  const inPlan = new Map([...tools.stored].filter(([other]) => !tools.overPlan.has(other)));
  const toolbox = toolboxWith(services, { ...tools, stored: inPlan }, tool, revision);
  const context = { ...contextOf(request), visitor, channel: "test" } as const;
  const seen: { exchanges: WireExchange[]; report?: RuleReport } = { exchanges: [] };
  const options: CallOptions = {
    kind: "test",
    withoutTeam: true,
    onExchange: (exchange) => seen.exchanges.push(withoutCredentials(exchange, tool)),
    onRules: (report) => Object.assign(seen, { report }),
  };

  // Only a check gives the terms of a call that passes. A conversation makes one first too.
  const { dry_run } = request;
  const startedAt = performance.now();
  const checksFirst = dry_run || tool.policy.values.length + tool.policy.details.length > 0;
  const checked = checksFirst ? await toolbox.check(name, request.arguments, context, options) : undefined;
  if (checked && !checked.ok) return { ...checked, ...seen, ...(dry_run && { dry_run }) };
  const terms = checked?.terms;
  if (dry_run) return { ok: true, dry_run, durationMs: Math.round(performance.now() - startedAt), terms, ...seen };

  const result = await toolbox.call(name, request.arguments, context, options);
  const emits = emits_event && result.ok && !result.empty && !result.truncated && !result.pending;
  const event = emits ? { name: emits_event, data: result.data } : undefined;
  return { terms, ...result, ...seen.exchanges[0], ...seen, event };
}

/** A result keeps a credential that is as short as a common word. A request has no reason to. */
function withoutCredentials({ request, response }: WireExchange, { definition }: Tool): WireExchange {
  const secrets = Object.values(credentialsAsSecrets([definition])).flatMap((value = "") => secretsOf(value));
  const headers = Object.entries(request.headers).map(([name, value]) => [name, redactText(value, secrets)]);
  return {
    request: { ...request, url: redactText(request.url, secrets), headers: Object.fromEntries(headers) },
    response,
  };
}
