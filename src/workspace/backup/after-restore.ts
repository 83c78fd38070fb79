import type { Tx } from "../../store/database.js";

/** What was still to be done when a backup was made may have been done since, and must not be done twice. */
export const AFTER_RESTORE: ((tx: Tx, now: number) => Promise<void>)[] = [];
