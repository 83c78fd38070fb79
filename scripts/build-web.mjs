// Bundles web/ into dist/web/: `node scripts/build-web.mjs [widget|dashboard]`.
import { build } from "esbuild";
import { dashboardPage } from "./dashboard-page.mjs";

const BUNDLES = {
  widget: {
    entryPoints: { widget: "web/widget/main.ts" },
    outdir: "dist/web",
    format: "iife",
    loader: { ".css": "text" },
  },
  dashboard: {
    entryPoints: { dashboard: "web/dashboard/main.tsx" },
    outdir: "dist/web/dashboard/assets",
    entryNames: "[name]-[hash]",
    publicPath: "/assets",
    loader: { ".svg": "file", ".woff2": "file" },
    metafile: true,
    plugins: [dashboardPage],
    format: "esm",
    splitting: true,
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BUNDLES);
await Promise.all(names.map((name) => build({ bundle: true, minify: true, target: "es2022", ...BUNDLES[name] })));
