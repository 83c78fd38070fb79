// Replaces dist/cli/ with a bundle, since Node spends most of a start finding and linking hundreds of small modules.
import { readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { licensesIn } from "./licenses.mjs";

/** The libraries of many modules that every start needs. The others stay in node_modules, and are loaded when used. */
const BUNDLED = ["hono", "kysely", "zod"];

const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** It finds the package's folder from its own place. */
const keepPackageModule = {
  name: "keep-package-module",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[./]+\/package\.js$/ }, () => ({ path: "../package.js", external: true })),
};

rmSync("dist/cli", { recursive: true, force: true });
await build({
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !BUNDLED.includes(name)),
  plugins: [keepPackageModule, licensesIn("dist/cli/LICENSES.txt")],
});
