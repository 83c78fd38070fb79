export const ROLES = ["owner", "editor", "support", "viewer"] as const;
export type Role = (typeof ROLES)[number];

export const PERMISSIONS = [
  "workspace:read",
  "conversation:read",
  "conversation:write",
  "agent:update",
  "tool:call",
  "visitor:assert",
  "workspace:manage",
] as const;
export type Permission = (typeof PERMISSIONS)[number];

export const ROLE_PERMISSIONS: Record<Role, readonly Permission[]> = {
  owner: PERMISSIONS,
  editor: ["workspace:read", "conversation:read", "conversation:write", "agent:update", "tool:call"],
  support: ["workspace:read", "conversation:read", "conversation:write"],
  viewer: ["workspace:read"],
};

/** A role, and the one permission that can be granted apart from it. */
export interface Grant {
  role: Role;
  visitor_assert: boolean;
}

export function permissionsOf({ role, visitor_assert }: Grant): readonly Permission[] {
  const given = ROLE_PERMISSIONS[role];
  return visitor_assert && !given.includes("visitor:assert") ? [...given, "visitor:assert"] : given;
}

/** What both allow. Each role has all that the ones after it have. */
export function lesserGrant(one: Grant, other: Grant): Grant {
  return {
    role: ROLES.indexOf(one.role) > ROLES.indexOf(other.role) ? one.role : other.role,
    visitor_assert: [one, other].every((grant) => permissionsOf(grant).includes("visitor:assert")),
  };
}

/** Names the workspace that a signed-in member acts in. A request that changes anything must have it. */
export const WORKSPACE_HEADER = "x-splicebox-workspace";
