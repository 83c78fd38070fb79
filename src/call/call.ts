import { randomUUID } from "node:crypto";
import type { CallFailure, CallResult, CallSuccess, PendingJob } from "../protocol/result.js";
import type { Terms } from "../protocol/rules.js";
import { checkAccess } from "./access.js";
import { checkArguments } from "./arguments.js";
import type { Call } from "./call-state.js";
import type { CompiledTool } from "./compiled-tool.js";
import type { CallContext } from "./context.js";
import { exchange } from "./exchange.js";
import { followJob, pollJob } from "./job.js";
import type { Read } from "./lookups.js";
import { notify } from "./notify.js";
import { auditEntry, fail, succeed } from "./outcome.js";
import { type Owner, ownerOf } from "./ownership.js";
import { checkPolicy } from "./policy.js";
import { type Secret, secretsOf } from "./redact.js";
import { type Draft, draftRequest } from "./request/draft.js";
import { SHORTEST_UNSENT } from "./request/secrets.js";
import type { Runtime } from "./runtime.js";
import type { CallOptions } from "./toolbox-interface.js";
import { refuseUncheckedIds } from "./unchecked-ids.js";

/** The one path that every call takes. */
export async function callStages(call: Call, given: unknown, read: Read): Promise<CallSuccess> {
  const { job } = call.tool.definition;
  const { draft, owner } = await checkStages(call, given, read, false);
  if (call.options.beforeSend) await call.options.beforeSend();
  const answer = await exchange(call, draft);
  return succeed(call, job ? await followJob(call, job, answer) : answer, owner);
}

/** The first part of that path: everything that can refuse a call before its request leaves. */
export async function checkStages(
  call: Call,
  given: unknown,
  read: Read,
  toApprove: boolean,
): Promise<{ draft: Draft; owner?: Owner; terms?: Terms }> {
  const { tool, context } = call;
  checkAccess(tool, context, call.indirect);
  const args = checkArguments(tool, given, context);
  call.args = args;
  refuseUncheckedIds(call, args);
  const owner = ownerOf(call);
  const terms = tool.hasPolicy ? await checkPolicy(call, args, read, toApprove) : undefined;
  return { draft: draftRequest(call, args), owner, terms };
}

/** The end of that path, for a job that was handed back. */
export async function resumeStages(call: Call, pending: PendingJob): Promise<CallSuccess> {
  call.accepted = call.tool.profile.effect === "write";
  checkAccess(call.tool, call.context, call.indirect);
  const owner = ownerOf(call);
  return succeed(call, await pollJob(call, { status: 202, pending }, Number.POSITIVE_INFINITY), owner);
}

export function beginCall(
  tool: CompiledTool,
  runtime: Runtime,
  context: CallContext,
  options: CallOptions,
  indirect: boolean,
): Call {
  return {
    tool,
    context,
    options,
    runtime,
    indirect,
    id: randomUUID(),
    startedAt: performance.now(),
    secrets: [],
    accepted: false,
  };
}

/** Runs stages to a result, whatever they throw, and enters it in the audit log. A check that passes is no call yet. */
export async function settle<Passed extends CallSuccess | { ok: true }>(
  call: Call,
  stages: () => Promise<Passed>,
): Promise<Passed | CallFailure> {
  let result: Passed | CallFailure;
  try {
    call.secrets = secretsAtStart(call);
    result = await stages();
  } catch (error) {
    result = fail(error, call);
  }
  const ended: CallResult | { ok: true } = result;
  if ("durationMs" in ended) notify(call.runtime, () => call.runtime.audit?.record(auditEntry(call, ended)));
  return result;
}

function secretsAtStart({ tool: { plan }, context: { userToken } }: Call): readonly Secret[] {
  const hidden = userToken && (plan.usesUserToken || userToken.length >= SHORTEST_UNSENT);
  return hidden ? [...plan.secrets, ...secretsOf(String(userToken))] : plan.secrets;
}
