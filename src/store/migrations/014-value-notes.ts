import { sql } from "kysely";
import type { DataMigration } from "./columns.js";

interface Schema {
  value?: unknown;
  "x-value"?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
}

/** A JSON Schema could hold any key as a note. `value` now fills a parameter, so a note of that name becomes `x-value`. */
export const valueNotes: DataMigration = async (_schema, tx) => {
  for (const table of ["tools", "tool_revisions"].map((name) => sql.table(name))) {
    const { rows } = await sql<{ definition: string }>`
      select distinct definition from ${table} where definition like '%"value":%'
    `.execute(tx);
    for (const { definition } of rows) {
      const tool: { parameters?: Schema | Schema[] } = JSON.parse(definition);
      const noted = [tool.parameters ?? []]
        .flat()
        .flatMap(schemasIn)
        .filter((schema) => "value" in schema);
      if (noted.length === 0) continue;
      for (const schema of noted) {
        schema["x-value"] = schema.value;
        delete schema.value;
      }
      await sql`update ${table} set definition = ${JSON.stringify(tool)} where definition = ${definition}`.execute(tx);
    }
  }
};

function schemasIn(schema: Schema): Schema[] {
  const { items, properties = {} } = schema;
  return [schema, ...[...(items ? [items] : []), ...Object.values(properties)].flatMap(schemasIn)];
}
