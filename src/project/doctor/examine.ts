import type { CallContext } from "../../call/context.js";
import { textOf } from "../../call/read-body.js";
import { reportedError } from "../../call/response/api-error.js";
import type { Runtime } from "../../call/runtime.js";
import type { OutboundRequest } from "../../egress/flight.js";
import type { Delivery, InboundResponse } from "../../egress/send.js";
import { pathOf } from "../../protocol/card-fields.js";
import type { Json, JsonObject } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { CallFailure, CallResult, FailureCode } from "../../protocol/result.js";
import { effectOf, type ToolDefinition } from "../../tool/definition.js";
import { valueAt } from "../../tool/path.js";
import type { Tool } from "../../tool/tool.js";
import type { Project } from "../load.js";
import { intercepted, toolboxOf, toolOf } from "../toolbox.js";
import { type Probe, probesFor } from "./probes.js";

export interface Observation {
  name: string;
  outcome: "pass" | "warn" | "fail" | "skip";
  detail: string;
}

export interface Examination {
  project: Project;
  runtime: Runtime;
  tool: Tool;
  args: JsonObject;
  context: CallContext;
}

const RULE_CODES: FailureCode[] = ["refused_by_rule", "rule_undecided", "needs_team"];

/** The wiring checklist: one good call, then copies of it that the API should refuse. */
export async function* examine({ project, runtime, tool, args, context }: Examination): AsyncIterable<Observation> {
  const { definition } = tool;
  const exchanges: { request: OutboundRequest; delivery: Delivery }[] = [];
  const watched = intercepted(runtime, async (request, limits) => {
    const delivery = await runtime.transport.send(request, limits);
    if (toolOf(request) === definition.name) exchanges.push({ request, delivery });
    return delivery;
  });
  const result = await toolboxOf(project, watched).call(definition.name, args, context, { kind: "test" });

  const [first] = exchanges;
  const response = first?.delivery.response;
  if (!first || !response) {
    const { code, detail } = result as CallFailure;
    if (!RULE_CODES.includes(code)) return yield { name: "Reachable", outcome: "fail", detail: `${code}: ${detail}` };
    const hint = "Give arguments that its rules allow. splicebox call --dry-run shows each rule's values.";
    return yield { name: "Passes its rules", outcome: "fail", detail: `${code}: ${detail}\n${hint}` };
  }
  yield { name: "Reachable", outcome: "pass", detail: `${first.request.origin} answered HTTP ${response.status}` };
  yield* readAnswer(definition, result, exchanges.at(-1)?.delivery.response ?? response);

  let whySkip = refuses(definition, response) ? "The good call was refused too." : undefined;
  for (const probe of probesFor(tool, project.secrets, first.request)) {
    if (whySkip) {
      yield { name: probe.name, outcome: "skip", detail: whySkip };
      continue;
    }
    const delivery = await runtime.transport.send(probe.request, {
      timeoutMs: definition.timeout_ms,
      maxBytes: 65_536,
    });
    const verdict = judgeProbe(definition, probe, delivery, response.status);
    yield { name: probe.name, ...verdict };
    if (verdict.outcome === "fail" && effectOf(definition) === "write")
      whySkip = "A forged write was accepted, so no more are sent.";
  }
}

function* readAnswer(definition: ToolDefinition, result: CallResult, response: InboundResponse): Iterable<Observation> {
  const name = "Accepts a good call";
  if (!result.ok) {
    const noRecord = result.status === 404 || result.code === "not_found";
    const hint = noRecord ? "\nName a record that exists with name=value, and its owner with --as." : "";
    return yield { name, outcome: "fail", detail: `${result.code}: ${result.detail}${hint}` };
  }
  yield { name, outcome: "pass", detail: `${Math.round(result.durationMs)} ms` };
  if (response.body.length === 0) return;

  if (result.truncated) {
    return yield {
      name: "Answers in JSON",
      outcome: "warn",
      detail: "The response was cut. Send less, or raise max_response_kb.",
    };
  }
  const json = jsonOf(response);
  if (json === undefined) {
    const detail = "The body is not JSON. Is this a web page or a login screen, and not the API?";
    return yield { name: "Answers in JSON", outcome: "fail", detail };
  }
  yield { name: "Answers in JSON", outcome: "pass", detail: `${response.body.length} bytes` };
  if (result.pending) return;

  const { response_path: path, card } = definition;
  if (path && valueAt(json, path) === undefined) {
    yield {
      name: "Has the response path",
      outcome: "warn",
      detail: `Nothing is at ${path}, so the model reads it all.`,
    };
  }
  if (card && !result.card && !result.empty) {
    yield {
      name: "Makes a card",
      outcome: "warn",
      detail: `${pathOf(card.title) ? "card.title finds no text" : "No path of the card finds anything"}. Card paths start at the whole response.`,
    };
  }
}

function judgeProbe(
  definition: ToolDefinition,
  { fix, advisory }: Probe,
  { error, response }: Delivery,
  goodStatus: number,
): Omit<Observation, "name"> {
  if (error) return { outcome: "warn", detail: `No answer came. ${error.message}` };
  const status = `HTTP ${response.status}`;
  if (refuses(definition, response)) return { outcome: "pass", detail: status };
  if (response.status < 300)
    return { outcome: advisory ? "warn" : "fail", detail: `It was accepted (${status}). ${fix}` };
  // The same read worked a moment ago, so only the flaw explains this. A repeated write may be refused as a repeat.
  const onlyTheFlaw = goodStatus < 300 && effectOf(definition) === "read" && [400, 404, 422].includes(response.status);
  if (onlyTheFlaw) return { outcome: "pass", detail: status };
  return { outcome: "warn", detail: `${status} does not show that it was refused. Answer 401 or 403.` };
}

function refuses({ error_paths }: ToolDefinition, response: InboundResponse): boolean {
  if (response.status >= 300) return response.status === 401 || response.status === 403;
  return reportedError(jsonOf(response) ?? null, error_paths) !== undefined;
}

function jsonOf(response: InboundResponse): Json | undefined {
  return parseJson(textOf(response));
}
