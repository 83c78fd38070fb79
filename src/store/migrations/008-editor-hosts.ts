import type { Migration } from "./columns.js";

/** Records which of a tool's or a secret's hosts an editor chose. Those already stored count as an owner's. */
export const editorHosts: Migration = async (schema) => {
  for (const table of ["tools", "secrets"]) await schema.alterTable(table).addColumn("editor_hosts", "text").execute();
};
