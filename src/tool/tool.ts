import type { ToolDefinition } from "./definition.js";
import { type Parameter, parametersOf } from "./parameters.js";
import { compilePolicy, type Policy } from "./policy.js";
import { type PlaceholderUse, placeholderUses } from "./templated-fields.js";
import type { UrlTemplate } from "./url-template.js";

/** A definition with what follows from it, worked out once for the checks and for the call path. */
export interface Tool {
  definition: ToolDefinition;
  url: UrlTemplate;
  parameters: Parameter[];
  placeholders: PlaceholderUse[];
  policy: Policy;
  /** By its own flag, or because an ownership rule needs to know who is asking. `linkTool` adds what its lookups need. */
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
    policy: compilePolicy(definition, parameters),
    verifiedOnly:
      definition.verified_only || typeof definition.owner === "object" || parameters.some(({ from }) => from),
  };
}

/** The tools that this one reads first, each with the field that names it. */
export function dependenciesOf({ parameters, policy }: Tool): { name: string; path: string }[] {
  return [
    ...parameters.flatMap(({ from, path }) => (from ? { name: from.tool, path: `${path}.from.tool` } : [])),
    ...policy.lookups.map(({ tool, path }) => ({ name: tool, path: `${path}.tool` })),
  ];
}

/** The listings that its parameters' `choices` name. No call reads them, so they make no chain. */
export function listingsOf({ parameters }: Tool): { name: string; path: string }[] {
  return parameters.flatMap(({ choices, path }) =>
    choices ? { name: choices.tool, path: `${path}.choices.tool` } : [],
  );
}

/** The field whose value signs the identity token. */
export function identityKeyOf({ identity_secret, auth }: ToolDefinition): string | undefined {
  if (identity_secret) return identity_secret;
  if (auth.type === "hmac") return auth.secret;
  if (auth.type === "bearer") return auth.token;
  return auth.type === "oauth2" ? auth.client_secret : undefined;
}
