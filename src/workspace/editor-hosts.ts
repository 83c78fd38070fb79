import type { EditorHost } from "../api/secrets.js";
import type { Caller } from "./caller.js";
import { invalid } from "./problem.js";

/**
 * Where a secret, a tool's credential or a model's key goes. An editor could store a made-up value for a host of their
 * own, and wait for somebody to type the real one. So the hosts that an editor chose are recorded.
 */
export interface Destinations {
  hosts: string[];
  editor_hosts?: EditorHost[];
}

export function isOwner({ permissions }: Caller): boolean {
  return permissions.includes("workspace:manage");
}

/** The entry of `hosts` that covers this host. One without a port covers every port. */
export function entryFor(host: string, hosts: string[] = []): string | undefined {
  return [host, host.replace(/:\d+$/, "")].find((one) => hosts.includes(one));
}

/** The editors' hosts after a save. `confirmed` are the hosts that the caller sent along with a new value. */
export function editorHostsAfter(
  caller: Caller,
  hosts: string[],
  before: Destinations | undefined,
  confirmed: string[],
): EditorHost[] | undefined {
  const chosen = hosts.flatMap((host): EditorHost[] => {
    const entry = entryFor(host, before?.hosts);
    const earlier = before?.editor_hosts?.find((one) => one.host === entry);
    if (entry && !earlier) return [];
    if (earlier && !confirmed.includes(host)) return [{ ...earlier, host }];
    return isOwner(caller) ? [] : [{ host, editor_id: caller.id, editor: caller.name }];
  });
  return chosen.length > 0 ? chosen : undefined;
}

/** Refuses a new value that would go to a host which another editor chose, and which the caller did not confirm. */
export function refuseUnconfirmed(caller: Caller, after: EditorHost[] | undefined, path: string, field: string): void {
  const other = after?.find(({ editor_id }) => editor_id !== caller.id);
  if (!other) return;
  const message = `This value would go to ${other.host}, which ${other.editor} chose. If that is right, send ${field} with the value.`;
  throw invalid([{ path, message }]);
}
