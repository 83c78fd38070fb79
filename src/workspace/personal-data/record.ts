import type { Store } from "../../store/store.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";

/** Enters an export or an erasure in the audit log. It gives a count, since the visitor's id may be their address. */
export function recordRequest(store: Store, caller: Caller, done: "exported" | "erased", count: number): Promise<void> {
  const subject = count === 1 ? "1 conversation" : `${count} conversations`;
  return recordChange(store.db, caller, `visitor.${done}`, subject, store.now());
}
