// Bundles web/ into dist/web/: `node scripts/build-web.mjs [widget|dashboard]`.
import { build } from "esbuild";
import { dashboardPage } from "./dashboard-page.mjs";
import { licensesIn } from "./licenses.mjs";

/** The widget is one file, and hands its styles to its shadow root as text. */
const cssAsText = {
  name: "css-as-text",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    }),
};

const BUNDLES = {
  widget: {
    entryPoints: { widget: "web/widget/main.ts" },
    outdir: "dist/web",
    format: "iife",
    charset: "utf8",
    plugins: [cssAsText, licensesIn("dist/web/LICENSES.txt")],
  },
  dashboard: {
    entryPoints: { dashboard: "web/dashboard/main.tsx" },
    outdir: "dist/web/dashboard/assets",
    entryNames: "[name]-[hash]",
    publicPath: "/assets",
    loader: { ".svg": "file", ".woff2": "file" },
    metafile: true,
    plugins: [dashboardPage, licensesIn("dist/web/dashboard/LICENSES.txt")],
    format: "esm",
    splitting: true,
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BUNDLES);
await Promise.all(names.map((name) => build({ bundle: true, minify: true, target: "es2022", ...BUNDLES[name] })));
