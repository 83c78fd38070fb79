import type { StatedVisitor } from "../api/common.js";
import type { Visitor } from "../protocol/visitor.js";
import type { Store } from "../store/store.js";
import { recordChange } from "./audit/changes.js";
import { type Caller, requirePermission } from "./caller.js";
import { invalid } from "./problem.js";

export const ASSERTED = "visitor.asserted";

/** Lets a caller act as a visitor, which needs `visitor:assert` and is audited. `subject` is the tool or conversation. */
export async function actAs(store: Store, caller: Caller, stated: StatedVisitor, subject: string): Promise<Visitor> {
  const visitor = statedVisitor(caller, stated);
  await recordChange(store.db, caller, ASSERTED, subject, store.now());
  return visitor;
}

/** The same, for a caller who enters it in the audit log themselves. */
export function statedVisitor(caller: Caller, stated: StatedVisitor): Visitor {
  requirePermission(caller, "visitor:assert");
  const id = stated.id ?? stated.email?.toLowerCase() ?? stated.phone ?? (stated.verified ? undefined : caller.id);
  if (id === undefined)
    throw invalid([{ path: "visitor", message: "Give a verified visitor an id, an email or a phone." }]);
  return { ...stated, id, identitySource: stated.verified ? "api" : undefined };
}

/** Who calls on the `test` channel when no visitor is stated. */
export function callerAsVisitor({ id, name, email }: Caller): Visitor {
  return { id, name, email, verified: true, identitySource: "dashboard" };
}
