import type { Migration } from "./columns.js";

/** An address that was added before this stays one page, and is read only when somebody asks. */
export const siteReading: Migration = async (schema) => {
  const sources = schema.alterTable("knowledge_sources");
  for (const name of ["crawl", "refresh_hours"])
    await sources.addColumn(name, "bigint", (column) => column.notNull().defaultTo(0)).execute();
  await sources.addColumn("visits", "text").execute();
  await sources.addColumn("embedded_count", "bigint").execute();
};
