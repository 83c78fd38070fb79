export interface CoreTables {
  migrations: { version: number };
  meta: { id: string; sealed: string };
  tasks: { kind: string; id: string; due_at: number; wakes: number; holder: string | null; held_until: number };
  /** One row, for the trusted time. */
  clock: {
    id: string;
    /** The system clock at the last look. */
    seen: number;
    trusted: number;
    /** After a large jump: the time if that jump is right, and how long servers have run since. */
    unproven: number | null;
    unproven_for: number;
  };
  rate_limits: { key: string; uses: number; resets_at: number };
  workspaces: {
    id: string;
    name: string;
    plan: string;
    settings: string;
    /** Goes up with every change to the workspace's configuration. */
    version: number;
    created_at: number;
  };
}
