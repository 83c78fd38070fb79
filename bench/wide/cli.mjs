import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { lookup, manualOf, toolsAt } from "./inputs.mjs";

export async function measure({ size, apiUrl, timer, site }) {
  const time = timer("CLI");
  const project = join(site.folder, "project");
  for (const folder of ["tools", "knowledge"]) mkdirSync(join(project, folder), { recursive: true });
  for (const tool of toolsAt(apiUrl, size.tools)) {
    const auth = { type: "hmac", secret: "{{secret.SIGNING_KEY}}" };
    writeFileSync(join(project, "tools", `${tool.name}.yaml`), stringify({ ...tool, auth }));
    writeFileSync(join(project, ".env"), `SIGNING_KEY=${tool.auth.secret}`);
  }
  writeFileSync(join(project, "splicebox.yaml"), stringify({ allow: ["127.0.0.1"] }));
  const run = async (args, expected) => assert.match(await site.cli(args, { SPLICEBOX_DIR: project }), expected);

  await time("Starting, with `--help`", 3, () => run(["--help"], /Usage/));
  await time("`call`", 1, () => run(["call", "get_order", "order_id=ORD-1"], /Shipped/));
  await time("`lint`", 1, () => run(["lint", "--json"], /^[[{]/));
  await time("`chat`, one message", 1, () => run(["chat", lookup(0)], /Shipped/));
  writeFileSync(join(project, "knowledge", "manual.md"), manualOf(size.passages));
  await time("The same, with the knowledge", 1, () => run(["chat", lookup(0)], /Shipped/));
}
