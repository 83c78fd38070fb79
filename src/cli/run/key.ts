import { createKey } from "../../workspace/keys/keys.js";
import { defaultWorkspaceId } from "../../workspace/workspaces/workspace.js";
import { type StoreFlags, withStore } from "../store-options.js";
import { print } from "../terminal.js";

export function runKeyCreate(flags: StoreFlags): Promise<void> {
  return withStore(flags, "beside", async (store) => {
    const { key } = await createKey(store, await defaultWorkspaceId(store), { name: "Command line", role: "owner", visitor_assert: true });
    print(key);
  });
}
