import type { ToolFindings, ToolView } from "../../../../src/api/tools.js";
import { api } from "../../api/client.js";
import { invalid } from "../../api/error.js";
import { keysOf, tokensOf } from "../../rules/tokens.js";
import { type Draft, rowsOf } from "./draft.js";

export type Access = ToolView["access"];

export const AUDIENCES: Record<Access, { label: string; badge: string; about: string }> = {
  anyone: {
    label: "Anyone",
    badge: "Open to anyone",
    about: "For what is public, such as products or opening hours. Nobody has to prove who they are.",
  },
  verified: {
    label: "Verified visitors, any record",
    badge: "Verified visitors",
    about: "Whoever has proved an email or phone can reach other people's records too.",
  },
  own: {
    label: "Verified visitors, only their own records",
    badge: "Own records only",
    about: "For orders, bookings, accounts and anything else that belongs to one customer.",
  },
};

export const NO_CHECK = "Nothing checks yet that a record is the visitor's own. Set up a check below.";

/** The first sentence of a pause's reason. The rest says how to mend a tool file, and the form marks its own fields. */
export function causeOfPause(reason: string): string {
  return reason.split(/(?<=\.) /)[0] ?? reason;
}

/** The parameters that a lookup keeps to the visitor's own: it passes them on to a tool that has an `owner` rule. */
export function tiesOf({ lookups = {} }: Draft, others: Draft[] = []): { lookup: string; parameter: string }[] {
  return Object.entries(lookups).flatMap(([lookup, { tool, each = "", arguments: args = {} }]) => {
    if (typeof others.find(({ name }) => name === tool)?.owner !== "object") return [];
    return Object.values(args).flatMap((argument) => {
      const [token, ...more] = tokensOf(argument === "item" ? each : String(argument));
      const [root, parameter, ...inner] = token ? keysOf(token) : [];
      const isPassed = root === "args" && parameter && more.length + inner.length === 0;
      return isPassed ? { lookup, parameter: String(parameter) } : [];
    });
  });
}

export function hasOwnershipRule(tool: Draft, others?: Draft[]): boolean {
  return typeof tool.owner === "object" || rowsOf(tool).some(({ from }) => from) || tiesOf(tool, others).length > 0;
}

/** The fields that an answer sets. No answer removes an ownership rule. */
export function answered({ owner }: Draft, access: Access): Draft {
  const rule = typeof owner === "object" ? owner : undefined;
  return { access, verified_only: access !== "anyone", owner: rule ?? (access === "verified" ? "anyone" : undefined) };
}

/** A stored tool as the form holds it. A `verified_only: false` that nobody had to state is no answer. */
export function draftOf<View extends ToolView>(stored: View): View {
  return stored.verified_only || stored.access_required ? stored : { ...stored, verified_only: undefined };
}

/** Refuses a tool that is meant for each visitor's own records, and would reach other people's. */
export async function requireOwnershipCheck(tool: Draft, secrets: Record<string, string>, at = ""): Promise<void> {
  if (tool.access !== "own") return;
  const { access } = await api<ToolFindings>("POST", "/drafts/lint", { body: { tool, secrets } });
  if (access && access !== "own") throw invalid([{ path: `${at}verified_only`, message: NO_CHECK }], "invalid_tool");
}
