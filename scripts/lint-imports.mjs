// Checks imports: the rules in .dependency-cruiser.cjs, and that no folders form a cycle, at any depth.
// dependency-cruiser's own rule for folders misses a cycle that passes through their subfolders.
import { cruise, format } from "dependency-cruiser";
import extractOptions from "dependency-cruiser/config-utl/extract-depcruise-options";
import config from "../.dependency-cruiser.cjs";

const options = await extractOptions("./.dependency-cruiser.cjs");
const { output: result } = await cruise(["src", "web"], options, config.options.enhancedResolveOptions);

/** For each folder, the folders beside it that it imports, with one such import as an example. */
const imports = new Map();
for (const { source, dependencies } of result.modules) {
  for (const { resolved } of dependencies) {
    const [from, to] = [source, resolved].map((file) => file.split("/").slice(0, -1));
    const depth = from.findIndex((name, index) => name !== to[index]);
    if (depth < 0 || depth >= to.length) continue;
    const [importer, imported] = [from, to].map((path) => path.slice(0, depth + 1).join("/"));
    imports.set(importer, (imports.get(importer) ?? new Map()).set(imported, `${source} → ${resolved}`));
  }
}

const cycles = [];
const finished = new Set();
function visit(folder, path) {
  if (path.includes(folder)) cycles.push([...path.slice(path.indexOf(folder)), folder]);
  else if (!finished.has(folder)) {
    for (const next of imports.get(folder)?.keys() ?? []) visit(next, [...path, folder]);
    finished.add(folder);
  }
}
for (const folder of imports.keys()) visit(folder, []);

const { output, exitCode } = await format(result, { outputType: "err" });
console.log(output);
for (const cycle of cycles) {
  console.error(`These folders form a cycle: ${cycle.join(" → ")}`);
  for (const [index, folder] of cycle.slice(1).entries()) console.error(`  ${imports.get(cycle[index]).get(folder)}`);
}
process.exitCode = exitCode || cycles.length > 0 ? 1 : 0;
