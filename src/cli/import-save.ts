import { relative, resolve } from "node:path";
import { createEgressPolicy } from "../egress/policy.js";
import { decisionsFor } from "../import/decisions.js";
import { isProject, scaffold } from "../project/scaffold.js";
import { readSettings } from "../project/settings.js";
import { STARTER_SETTINGS } from "../project/starter.js";
import type { Variables } from "../project/variables.js";
import type { JsonObject } from "../protocol/json.js";
import type { ToolInput } from "../tool/definition.js";
import { keyOf, placeholdersIn } from "../tool/template.js";
import { planFiles, type ToolFile, writeFile } from "./import-files.js";
import { addToEnv } from "./import-secrets.js";
import type { ImportFlags } from "./run/import.js";

export interface Imported {
  tool: ToolInput;
  notes: string[];
  example?: JsonObject;
  secrets?: Record<string, string>;
}

/** What an import did. It names secrets, and never holds their values. */
export interface Saved {
  tools: (Omit<Imported, "secrets"> & Omit<ToolFile, "text">)[];
  secrets: { saved: string[]; unset: string[] };
  /** Why the project will not load until its allowlist has a host. */
  refusals: string[];
}

const NO_AUDIENCE =
  "It is paused, because it uses your key. Say who may use it: add verified_only: false for anyone, or " +
  "verified_only: true for verified visitors. Then remove enabled: false. You can test it meanwhile.";

export function save(
  drafts: Imported[],
  { dir, force, verifiedOnly, allow = [] }: ImportFlags,
  variables: Variables,
): Saved {
  const imported = drafts.map((draft) => withDecisions(draft, verifiedOnly));
  const files = planFiles(
    dir,
    imported.map(({ tool }) => tool),
    force === true,
  );
  const tools = imported.map(({ secrets: _, ...rest }, index) => {
    const { file, status } = files[index] as ToolFile;
    return { ...rest, file: relative(".", resolve(file)), status };
  });
  const used = imported.filter((_, index) => files[index]?.status !== "kept");
  const saved: Record<string, string> = Object.assign({}, ...used.map(({ secrets }) => secrets));
  const unset = [...new Set(used.flatMap(({ tool }) => secretsNamedBy(tool)))].filter(
    (name) => !(name in saved || variables[name]),
  );
  if (used.length === 0) return { tools, secrets: { saved: [], unset }, refusals: [] };

  // This comes first, because it keeps .env out of git.
  scaffold(dir, isProject(dir) ? {} : { "splicebox.yaml": STARTER_SETTINGS });
  addToEnv(dir, { ...saved, ...Object.fromEntries(unset.map((name) => [name, ""])) });
  files.forEach(writeFile);

  const policy = createEgressPolicy([...readSettings(dir, variables, []).allow, ...allow]);
  const origins = new Set(used.map(({ tool }) => new URL(tool.url).origin));
  const refusals = [...origins].flatMap((origin) => policy.refuseUrl(new URL(origin)) ?? []);
  return { tools, secrets: { saved: Object.keys(saved), unset }, refusals };
}

/** A tool that needs the owner's word on who may use it, or on an amount of money, is paused until it has that. */
function withDecisions(draft: Imported, verifiedOnly: ImportFlags["verifiedOnly"]): Imported {
  const tool = verifiedOnly ? { ...draft.tool, verified_only: verifiedOnly === "true" } : draft.tool;
  const { access_required, unbounded } = decisionsFor(tool);
  const open = [
    ...(access_required && !verifiedOnly ? [NO_AUDIENCE] : []),
    ...unbounded.map(({ message }) => `It is paused. ${message} Then remove enabled: false.`),
  ];
  return { ...draft, tool: open.length > 0 ? { ...tool, enabled: false } : tool, notes: [...draft.notes, ...open] };
}

function secretsNamedBy({ url, auth, headers, query_params, body_template }: ToolInput): string[] {
  const placeholders = placeholdersIn(JSON.stringify([url, auth, headers, query_params, body_template]));
  return placeholders.flatMap(({ name }) => keyOf(name, "secret") ?? []);
}
