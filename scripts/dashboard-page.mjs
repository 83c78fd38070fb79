import { renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const url = (file) => `/assets/${basename(file)}`;

function pageOf({ outputs }, entryPoint) {
  const files = Object.entries(outputs);
  const [script, { cssBundle, imports }] = files.find(([, output]) => output.entryPoint === entryPoint);
  const [icon] = files.find(([file]) => basename(file).startsWith("logo-"));
  const chunks = imports.filter(({ kind }) => kind === "import-statement");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="${url(icon)}">
<link rel="stylesheet" href="${url(cssBundle)}">
${chunks.map(({ path }) => `<link rel="modulepreload" href="${url(path)}">`).join("\n")}
<script type="module" src="${url(script)}"></script>
<body><noscript>The Splicebox dashboard needs JavaScript.</noscript></body>
</html>
`;
}

/** An esbuild plugin that writes index.html, which names the bundle's hashed files. */
export const dashboardPage = {
  name: "dashboard-page",
  setup({ onEnd, initialOptions: { outdir, entryPoints } }) {
    onEnd(({ errors, metafile }) => {
      if (errors.length > 0) return;
      // A running server never reads half a page.
      const page = join(outdir, "../index.html");
      writeFileSync(`${page}.${process.pid}`, pageOf(metafile, entryPoints.dashboard));
      renameSync(`${page}.${process.pid}`, page);
    });
  },
};
