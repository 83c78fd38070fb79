import type { Migration } from "./columns.js";

/** An older conversation gets its value from its history, the first time that it changes. */
export const waiting: Migration = async (schema) => {
  await schema.alterTable("conversations").addColumn("waiting", "text").execute();
};
