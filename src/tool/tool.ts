import type { ToolDefinition } from "./definition.js";
import { type Parameter, parametersOf } from "./parameters.js";
import { type PlaceholderUse, placeholderUses } from "./templated-fields.js";
import type { UrlTemplate } from "./url-template.js";

/** A definition with what follows from it, worked out once for the rules and for the call path. */
export interface Tool {
  definition: ToolDefinition;
  url: UrlTemplate;
  parameters: Parameter[];
  placeholders: PlaceholderUse[];
  /** By its own flag, or because an ownership rule needs to know who is asking. */
  verifiedOnly: boolean;
  /** Why it cannot be called until its owner mends it. A toolbox sets this. */
  pausedReason?: string;
}

/** The tools of one workspace or folder. */
export type ToolsByName = ReadonlyMap<string, Tool>;

export function indexByName(tools: readonly Tool[]): ToolsByName {
  return new Map(tools.map((tool) => [tool.definition.name, tool]));
}

export function analyse(definition: ToolDefinition, url: UrlTemplate): Tool {
  const parameters = parametersOf(definition, url.slots);
  return {
    definition,
    url,
    parameters,
    placeholders: placeholderUses(definition),
    verifiedOnly:
      definition.verified_only || typeof definition.owner === "object" || parameters.some(({ from }) => from),
  };
}

/** The field whose value signs the identity token. */
export function identityKeyOf({ identity_secret, auth }: ToolDefinition): string | undefined {
  if (identity_secret) return identity_secret;
  if (auth.type === "hmac") return auth.secret;
  if (auth.type === "bearer") return auth.token;
  return auth.type === "oauth2" ? auth.client_secret : undefined;
}
