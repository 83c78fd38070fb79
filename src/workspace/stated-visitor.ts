import type { StatedVisitor } from "../protocol/api/common.js";
import type { Visitor } from "../protocol/visitor.js";
import type { Store } from "../store/store.js";
import { recordChange } from "./audit/changes.js";
import { type Caller, requirePermission } from "./caller.js";
import { invalid } from "./problem.js";

/** Lets a caller act as a visitor, which needs `visitor:assert` and is audited. `subject` is the tool or conversation. */
export async function actAs(store: Store, caller: Caller, stated: StatedVisitor, subject: string): Promise<Visitor> {
  requirePermission(caller, "visitor:assert");
  const id = stated.id ?? stated.email?.toLowerCase() ?? stated.phone;
  if (id === undefined) throw invalid([{ path: "visitor", message: "Give the visitor an id, an email or a phone." }]);
  await recordChange(store.db, caller, "visitor.asserted", subject, store.now());
  return { ...stated, id, identitySource: stated.verified ? "api" : undefined };
}
