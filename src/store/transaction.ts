import type { Database, Tx } from "./database.js";

const hooks = new WeakMap<Database, (() => void)[]>();

/**
 * Inside `work`, query through `tx` alone (on SQLite any other query waits for the commit, for ever), and never await a
 * model or an API.
 */
export async function transact<Result>(db: Database, work: (tx: Tx) => Promise<Result>): Promise<Result> {
  const waiting: (() => void)[] = [];
  const result = await db.transaction().execute((tx) => {
    hooks.set(tx, waiting);
    return work(tx);
  });
  for (const hook of waiting) hook();
  return result;
}

/** Outside a transaction there is nothing to wait for, and the hook runs at once. */
export function afterCommit(db: Database, hook: () => void): void {
  const waiting = hooks.get(db);
  if (waiting) waiting.push(hook);
  else hook();
}
