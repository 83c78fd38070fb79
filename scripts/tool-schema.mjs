// Writes tool.schema.json, the schema for editors, from the built definition: `node scripts/tool-schema.mjs`.
import { writeFileSync } from "node:fs";
import { editorSchema } from "../dist/tool/editor-schema.js";

writeFileSync(new URL("../tool.schema.json", import.meta.url), `${JSON.stringify(editorSchema(), null, 2)}\n`);
