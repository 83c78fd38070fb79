import { useState } from "react";
import type { EditorHost } from "../../../src/api/secrets.js";
import { confirm } from "../kit/confirm.js";
import { useMe } from "./me.js";

/** Asks before a typed secret goes to a host that another editor chose, and throws if the answer is no. */
export type ConfirmHosts = (chosen: EditorHost[] | undefined, hosts: string[]) => Promise<void>;

export function useConfirmHosts(): ConfirmHosts {
  const me = useMe();
  const [agreed] = useState(new Set<string>());
  return async (chosen = [], hosts) => {
    const open = chosen.filter(
      ({ host, editor_id }) => editor_id !== me.id && hosts.includes(host) && !agreed.has(host),
    );
    if (open.length === 0) return;
    const names = (key: "host" | "editor"): string => [...new Set(open.map((one) => one[key]))].join(", ");
    const text = `What you typed will be sent to ${names("host")}, which ${names("editor")} chose. Whoever runs a host can read what it gets.`;
    if (!(await confirm({ title: "Do you trust this host with your secret?", text, action: "Yes, send it there" })))
      throw new Error("Nothing was sent or saved.");
    for (const { host } of open) agreed.add(host);
  };
}
