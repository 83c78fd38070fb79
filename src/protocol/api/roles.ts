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
