import type { Permission, Role } from "../api/roles.js";
import { Problem } from "./problem.js";
import type { Account } from "./team/accounts/accounts.js";

/** A member or an API key, acting in one workspace. */
export interface Caller {
  workspaceId: string;
  role: Role;
  permissions: readonly Permission[];
  /** The member's id, or the key's. */
  id: string;
  /** How the audit log and a revision name them. */
  name: string;
  /** The member, or the one who made the key. */
  memberId?: string;
  /** A signed-in member's address. A key has none. */
  email?: string;
  /** A signed-in member's account, which may be in other workspaces too. */
  account?: Account;
}

/** Who a change is recorded under. */
export type Author = Pick<Caller, "workspaceId" | "name" | "memberId">;

/** Whoever runs the server, at its command line. */
export function operatorIn(workspaceId: string): Author {
  return { workspaceId, name: "Command line" };
}

export function accountOf({ account }: Caller): Account {
  if (!account) throw new Problem(403, "session_needed", "Only a signed-in member can do this. An API key cannot.");
  return account;
}

export function requirePermission({ permissions, role }: Caller, permission: Permission): void {
  if (!permissions.includes(permission)) {
    throw new Problem(
      403,
      "forbidden",
      `This needs ${permission}, which the role ${role} does not have. Ask an owner.`,
    );
  }
}
