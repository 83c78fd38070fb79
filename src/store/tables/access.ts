import type { Role } from "../../api/roles.js";

export interface AccessTables {
  setup_links: { id: string; hash: string };
  password_salts: { email_hash: string; salt: string };
  accounts: { id: string; email: string; name: string; password_hash: string; created_at: number };
  sessions: { hash: string; account_id: string; expires_at: number };
  members: {
    id: string;
    workspace_id: string;
    account_id: string;
    role: Role;
    visitor_assert: number;
    /** 1 from a restore until it is confirmed. */
    suspended: number;
    created_at: number;
  };
  invitations: {
    id: string;
    workspace_id: string;
    /** Who answers for it. Null when it goes back to the command line. */
    member_id: string | null;
    email: string;
    role: Role;
    hash: string;
    invited_by: string;
    expires_at: number;
  };
  api_keys: {
    id: string;
    workspace_id: string;
    /** Who answers for it. Null when it goes back to the command line. */
    member_id: string | null;
    name: string;
    role: Role;
    visitor_assert: number;
    hash: string;
    hint: string;
    /** 1 from a restore until it is confirmed. */
    suspended: number;
    created_by: string;
    created_at: number;
  };
}
