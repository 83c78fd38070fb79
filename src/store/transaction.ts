import type { Database, Tx } from "./database.js";

interface Hooks {
  before: (() => Promise<void>)[];
  after: (() => void)[];
}

const hooks = new WeakMap<Database, Hooks>();

/**
 * Inside `work`, query through `tx` alone (on SQLite any other query waits for the commit, for ever), and never await a
 * model or an API.
 */
export async function transact<Result>(db: Database, work: (tx: Tx) => Promise<Result>): Promise<Result> {
  const waiting: Hooks = { before: [], after: [] };
  const result = await db.transaction().execute(async (tx) => {
    hooks.set(tx, waiting);
    const made = await work(tx);
    for (const hook of waiting.before) await hook();
    return made;
  });
  for (const hook of waiting.after) hook();
  return result;
}

/** Says whether there is a commit to wait for. If not, the hook is dropped. */
export function beforeCommit(db: Database, hook: () => Promise<void>): boolean {
  return hooks.get(db)?.before.push(hook) !== undefined;
}

/** Outside a transaction there is nothing to wait for, and the hook runs at once. */
export function afterCommit(db: Database, hook: () => void): void {
  const waiting = hooks.get(db);
  if (waiting) waiting.after.push(hook);
  else hook();
}
