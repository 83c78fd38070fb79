import type { Migration } from "./columns.js";

export const suspended: Migration = async (schema) => {
  for (const table of ["api_keys", "members"]) {
    await schema
      .alterTable(table)
      .addColumn("suspended", "bigint", (column) => column.notNull().defaultTo(0))
      .execute();
  }
};
