import { createHash } from "node:crypto";
import { audienceOf } from "../tool/audience.js";
import { effectOf, type ToolDefinition } from "../tool/definition.js";
import { type LinkedTool, linkTool } from "../tool/link.js";
import type { Parameter } from "../tool/parameters.js";
import type { ToolProfile, ValueSource } from "../tool/profile.js";
import type { Secrets } from "../tool/template.js";
import type { Tool, ToolsByName } from "../tool/tool.js";
import { compileRequest, type RequestPlan } from "./request/plan.js";

/** What is the same for all tools of a workspace. */
export interface WorkspaceSettings {
  workspaceId: string;
  secrets: Secrets;
  /** The first is primary. */
  languages: readonly string[];
  headerPrefix: string;
  issuer: string;
}

const IMPERSONAL = /^(?:secret\.|args\.|language$|channel$)/;

/** A tool ready to be called. What only a call needs is worked out at the first one, and kept. */
export class CompiledTool {
  readonly tool: LinkedTool;
  /** The set that it is linked to. Empty for a tool that reads no other, and outside a toolbox. */
  readonly others: ToolsByName;
  readonly definition: ToolDefinition;
  readonly settings: WorkspaceSettings;
  readonly profile: ToolProfile;
  /** It has lookups, a `from`, values, rules or details. */
  readonly hasPolicy: boolean;
  #plan?: RequestPlan;

  constructor(
    tool: Tool,
    settings: WorkspaceSettings,
    revision: string = digest(tool.definition),
    others: ToolsByName = new Map(),
  ) {
    this.tool = linkTool(tool, others);
    this.others = others;
    this.definition = tool.definition;
    this.settings = settings;
    const { values, rules, details } = tool.policy;
    this.hasPolicy = [this.tool.lookups, values, rules, details].some(({ length }) => length > 0);
    this.profile = profileOf(this.tool, others, revision);
  }

  get plan(): RequestPlan {
    this.#plan ??= compileRequest(this.tool, this.settings);
    return this.#plan;
  }
}

function digest(definition: ToolDefinition): string {
  return createHash("sha256").update(JSON.stringify(definition)).digest("hex").slice(0, 16);
}

function profileOf(tool: Tool, others: ToolsByName, revision: string): ToolProfile {
  const { definition, parameters, placeholders, policy, verifiedOnly } = tool;
  const { name } = definition;
  const effect = effectOf(definition);
  const visible = parameters.filter(({ filledWith }) => !filledWith);
  return {
    name,
    description: definition.description,
    parameters: {
      type: "object",
      properties: Object.fromEntries(visible.map(({ name, schema }) => [name, schema])),
      // A verified visitor's own contact is filled in for them, so nobody needs to ask for it.
      required: visible
        .filter(({ required, contact }) => required && !(verifiedOnly && contact))
        .map(({ name }) => name),
    },
    displayName: definition.display_name ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " "),
    revision,
    method: definition.method,
    effect,
    confirm: definition.confirm ?? effect === "write",
    confirmText: definition.confirm_text,
    translations: definition.translations,
    examples: definition.examples ?? [],
    pinned: definition.pinned,
    scope: definition.scope,
    verifiedOnly,
    tiedToVisitor: verifiedOnly && audienceOf(tool, others) === "own",
    valueSources: Object.fromEntries(
      visible.filter(({ choices, from }) => choices || from).map((one) => [one.name, valueSourcesOf(one)]),
    ),
    personal:
      verifiedOnly ||
      policy.lookups.length > 0 ||
      policy.references.some(({ path }) => path[0] !== "args") ||
      definition.forward_identity ||
      placeholders.some(({ name }) => !IMPERSONAL.test(name)),
    cacheAnswers: definition.cache_answers,
    emitsEvent: definition.emits_event,
    hasCard: definition.card !== undefined,
    responseFields: definition.response_fields,
    languages: definition.languages,
    languageParam: definition.language_param,
  };
}

function valueSourcesOf(parameter: Parameter): ValueSource[] {
  return (["choices", "from"] as const).flatMap((by) => {
    const source = parameter[by];
    return source ? { tool: source.tool, path: source.path, by } : [];
  });
}
