export interface CoreTables {
  migrations: { version: number };
  meta: { id: string; sealed: string };
  tasks: { kind: string; id: string; due_at: number; wakes: number; holder: string | null; held_until: number };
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
