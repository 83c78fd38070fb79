import { createRequire } from "node:module";

let loaded: typeof import("undici") | undefined;

/** It takes longer to load than all the rest, and whoever only checks or lists tools never needs it. */
export function undici(): typeof import("undici") {
  loaded ??= createRequire(import.meta.url)("undici") as typeof import("undici");
  return loaded;
}
