import { LRUCache } from "lru-cache";
import { perServer, type Services } from "../services.js";
import { readWorkspace, WORKSPACES_TOPIC, type Workspace } from "./workspace.js";

/** The feed says at once when a workspace changes. This bounds the delay when it cannot, as after a change from the CLI. */
const TRUST_MS = 1000;
const MAX_WORKSPACES = 1000;

const known = perServer(({ store }) => {
  const workspaces = new LRUCache<string, { workspace: Promise<Workspace>; readAt: number }>({ max: MAX_WORKSPACES });
  store.feed.subscribe(WORKSPACES_TOPIC, (id) => (typeof id === "string" ? workspaces.delete(id) : workspaces.clear()));
  return workspaces;
});

/** A workspace as it is now, usually without a query. */
export function currentWorkspace(services: Services, id: string): Promise<Workspace> {
  const { db, now } = services.store;
  const workspaces = known(services);
  const entry = workspaces.get(id);
  if (entry && now() - entry.readAt < TRUST_MS) return entry.workspace;
  const workspace = readWorkspace(db, id);
  workspaces.set(id, { workspace, readAt: now() });
  workspace.catch(() => workspaces.delete(id));
  return workspace;
}

/** Something worked out from a workspace's configuration and kept until that changes. `derive` may reuse parts of the last one. */
export function derivedFromWorkspace<Value>(
  derive: (services: Services, workspace: Workspace, last: Value | undefined) => Promise<Value>,
): (services: Services, workspace: Workspace) => Promise<Value> {
  const kept = perServer(
    () => new LRUCache<string, { version: number; value: Promise<Value> }>({ max: MAX_WORKSPACES }),
  );
  return (services, workspace) => {
    const values = kept(services);
    const last = values.get(workspace.id);
    if (last && last.version >= workspace.version) return last.value;
    const value = Promise.resolve(last?.value.catch(() => undefined)).then((previous) =>
      derive(services, workspace, previous),
    );
    values.set(workspace.id, { version: workspace.version, value });
    value.catch(() => values.delete(workspace.id));
    return value;
  };
}
