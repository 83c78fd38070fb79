import type { Role } from "../../protocol/api/roles.js";

export interface AccessTables {
  api_keys: {
    id: string;
    workspace_id: string;
    name: string;
    role: Role;
    hash: string;
    created_at: number;
  };
}
