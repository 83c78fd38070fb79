import { createRequire } from "node:module";

/** The folder of the installed package, which holds `demo/` and `templates/`. */
export const packageRoot: URL = new URL("../", import.meta.url);

export const { version }: { version: string } = createRequire(import.meta.url)("../package.json");
