import { createTransport } from "../egress/transport.js";
import type { Variables } from "../project/variables.js";
import { type Api, connect } from "../sync/api.js";
import { CommandError } from "./command-error.js";
import { networkOf } from "./network.js";
import type { SyncFlags } from "./run/sync.js";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** Connects to the server that the flags name, which needs no `--allow`, and closes the connection after `use`. */
export async function withServer(
  flags: SyncFlags,
  variables: Variables,
  use: (api: Api) => Promise<void>,
): Promise<void> {
  const url = URL.parse(flags.server ?? variables.SPLICEBOX_SERVER ?? "http://127.0.0.1:8787");
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK.test(url.hostname)))) {
    throw new CommandError("--server takes an https:// address, or an http:// one on this machine: secrets go there.");
  }
  const key = variables.SPLICEBOX_API_KEY?.trim();
  if (!key || !/^[\w-]+$/.test(key)) {
    throw new CommandError('Set SPLICEBOX_API_KEY, in the environment or .env, to a key from "splicebox key create".');
  }
  const transport = createTransport({ ...networkOf(flags, variables), allow: [url.host] });
  await use(connect(url.origin + url.pathname, key, transport)).finally(() => transport.close());
}
