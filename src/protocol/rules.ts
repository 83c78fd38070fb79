import type { Json, JsonObject } from "./json.js";

/** One line of `confirm_details`, in the visitor's language. Both texts are plain text. */
export interface Detail {
  label: string;
  value: string;
}

/** A rule with `otherwise: team` that did not hold. */
export interface TeamRule {
  /** Its place in the tool's `rules`, from 0. */
  index: number;
  require: string;
  /** In the visitor's language. */
  message?: string;
}

/** What a call comes to beyond its arguments, as worked out from live records. An approval is for exactly this. */
export interface Terms {
  /** Changes when `values` or `details` do. The language does not change it, nor does a detail that reads the clock. */
  digest: string;
  /** The parameters that code filled in. For the team: never show them to a visitor or a model. */
  values: JsonObject;
  details: Detail[];
  /** The parameters that `details` show, so that an approval need not list them. */
  detailed: string[];
  /** When there is one, the call needs the team's approval. */
  teamRules: TeamRule[];
  /** With a team rule: `details` untranslated, with amounts and dates in the workspace's first language. */
  teamDetails?: Detail[];
}

/** The digest of a call that has no values and no details. */
export const NO_TERMS = "";

/** What was approved. A call that is given this is sent only if it still holds. */
export interface ApprovedTerms {
  digest: string;
  /** The `index` of each rule that a member of the team has waived. */
  teamRules?: number[];
}

export interface RuleVerdict {
  require: string;
  verdict: "passed" | "refused" | "team" | "undecided";
  message?: string;
  /** What it read and compared, such as `{ "order.status": "shipped" }`. A long value is cut. */
  values: Record<string, Json>;
  /** Why it is undecided. */
  problem?: string;
}

export interface LookupReport {
  name: string;
  tool: string;
  /** What expressions see under its name. Absent when it failed, or was skipped. */
  data?: Json;
  problem?: string;
}

/** How a call's rules were decided. Never for a visitor or a model: it holds what the lookups fetched. */
export interface RuleReport {
  lookups: LookupReport[];
  /** The parameters that code filled in. */
  values: JsonObject;
  rules: RuleVerdict[];
}
