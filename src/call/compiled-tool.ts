import { createHash } from "node:crypto";
import { effectOf, type ToolDefinition } from "../tool/definition.js";
import type { ToolProfile } from "../tool/profile.js";
import type { Secrets } from "../tool/template.js";
import type { Tool } from "../tool/tool.js";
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
  readonly tool: Tool;
  readonly definition: ToolDefinition;
  readonly settings: WorkspaceSettings;
  readonly profile: ToolProfile;
  #plan?: RequestPlan;

  constructor(tool: Tool, settings: WorkspaceSettings, revision: string = digest(tool.definition)) {
    this.tool = tool;
    this.definition = tool.definition;
    this.settings = settings;
    this.profile = profileOf(tool, revision);
  }

  get plan(): RequestPlan {
    this.#plan ??= compileRequest(this.tool, this.settings);
    return this.#plan;
  }
}

function digest(definition: ToolDefinition): string {
  return createHash("sha256").update(JSON.stringify(definition)).digest("hex").slice(0, 16);
}

function profileOf({ definition, parameters, placeholders, verifiedOnly }: Tool, revision: string): ToolProfile {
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
    examples: definition.examples ?? [],
    pinned: definition.pinned,
    scope: definition.scope,
    verifiedOnly,
    personal: verifiedOnly || definition.forward_identity || placeholders.some(({ name }) => !IMPERSONAL.test(name)),
    cacheAnswers: definition.cache_answers,
    emitsEvent: definition.emits_event,
    hasCard: definition.card !== undefined,
    responseFields: definition.response_fields,
    languages: definition.languages,
    languageParam: definition.language_param,
  };
}
