import type { CallRequest, TestResult, ToolDraft } from "../../api/tools.js";
import { redactText, secretsOf } from "../../call/redact.js";
import type { WireExchange } from "../../call/toolbox-interface.js";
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
import { toolNamed, toolsFor, type WorkspaceTools } from "./workspace-tools.js";

export async function testTool(
  services: Services,
  caller: Caller,
  name: string,
  request: CallRequest,
): Promise<TestResult> {
  const tools = await toolsFor(services, caller);
  const { tool, profile } = toolNamed(tools, name);
  return runTest(services, caller, { tools, tool, revision: profile.revision }, request);
}

export async function testDraft(
  services: Services,
  caller: Caller,
  request: CallRequest & ToolDraft,
): Promise<TestResult> {
  const stored = await toolsFor(services, caller);
  const tool = checkSentDraft(services, stored, request);
  // What the draft replaces or brings is hidden from its result too, so each group gets names of its own.
  const hidden = [stored.settings.secrets, credentialsAsSecrets([tool.definition])].flatMap(Object.values);
  const secrets = {
    ...stored.settings.secrets,
    ...request.secrets,
    ...Object.fromEntries(hidden.map((value, index) => [`{${index}}`, value])),
  };
  const tools = { ...stored, settings: { ...stored.settings, secrets } };
  return runTest(services, caller, { tools, tool, revision: "draft" }, request);
}

/** The real call by the production path. The `test` channel passes a pause, and is never answered from a cache. */
async function runTest(
  services: Services,
  caller: Caller,
  { tools, tool, revision }: { tools: WorkspaceTools; tool: Tool; revision: string },
  request: CallRequest,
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

  const exchanges: WireExchange[] = [];
  const result = await toolboxWith(services, tools, tool, revision).call(
    name,
    request.arguments,
    { ...contextOf(request), visitor, channel: "test" },
    { kind: "test", onExchange: (exchange) => exchanges.push(withoutCredentials(exchange, tool)) },
  );
  const emits = emits_event && result.ok && !result.empty && !result.truncated && !result.pending;
  return { ...result, ...exchanges[0], exchanges, ...(emits && { event: { name: emits_event, data: result.data } }) };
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
