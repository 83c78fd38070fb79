import { createContext, use } from "react";
import type { Me } from "../../../src/api/members.js";
import type { Permission } from "../../../src/api/roles.js";
import { api, currentWorkspace } from "../api/client.js";
import { ApiError } from "../api/error.js";

const WORKSPACE = "workspace";

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("Nobody is signed in.");
  return me;
}

export function useCan(permission: Permission): boolean {
  return useMe().permissions.includes(permission);
}

/** Each tab keeps its own workspace, and a new tab opens the one that was chosen last. */
function remember(id: string | undefined): void {
  currentWorkspace.set(id);
  for (const storage of [sessionStorage, localStorage]) {
    if (id) storage.setItem(WORKSPACE, id);
    else storage.removeItem(WORKSPACE);
  }
}

/** Who is signed in as the page loads, if anybody. */
export async function firstMe(): Promise<Me | null> {
  const id = sessionStorage.getItem(WORKSPACE) ?? localStorage.getItem(WORKSPACE) ?? undefined;
  currentWorkspace.set(id);
  try {
    const me = await api<Me>("GET", "/me", { anonymous: true });
    remember(me.workspace.id);
    return me;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 401 || (error.code === "not_a_member" && !id)) return null;
    if (error.code !== "not_a_member") throw error;
    remember(undefined);
    return firstMe();
  }
}

/** Loads the dashboard afresh, so that nothing of the last workspace stays. Without an id, opens the member's first. */
export function openWorkspace(id?: string, at = "/"): void {
  remember(id);
  location.assign(at);
}

export async function signOut(): Promise<void> {
  await api("DELETE", "/session", { anonymous: true });
  sessionStorage.clear();
  location.assign("/");
}
