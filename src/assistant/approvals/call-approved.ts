import { hash } from "node:crypto";
import type { CallResult } from "../../protocol/result.js";
import type { ApprovedTerms } from "../../protocol/rules.js";

/** The digest of a call with no values and no details, for which `toolbox.check` gives no terms. */
export const NO_TERMS = hash("sha256", "[{}]").slice(0, 32);

/** Makes a call under what was approved. Details that are all empty have another digest, and are still no terms. */
export async function callApproved(
  approved: ApprovedTerms | undefined,
  call: (approved: ApprovedTerms | undefined) => Promise<CallResult>,
): Promise<CallResult> {
  const result = await call(approved);
  if (result.ok || result.code !== "terms_changed" || !result.terms || approved?.digest !== NO_TERMS) return result;
  const { digest, values, details } = result.terms;
  return Object.keys(values).length + details.length > 0 ? result : call({ ...approved, digest });
}
