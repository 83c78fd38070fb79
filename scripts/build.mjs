// Compiles src/ and web/ into dist/. Types are checked by `npm run typecheck`, which keeps a first start quick.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { resolve } = createRequire(import.meta.url);
const tsc = resolve("typescript/bin/tsc");

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, [tsc, "--noCheck"], { stdio: "inherit" });
// Adobe's character maps for PDFs, with their licence. They are all that we need of this large package.
cpSync(join(resolve("pdfjs-dist/package.json"), "../cmaps"), "dist/cmaps", { recursive: true });
await import("./build-cli.mjs");
await import("./build-web.mjs");
chmodSync("dist/cli/main.js", 0o755);
writeFileSync("dist/.built", "");
