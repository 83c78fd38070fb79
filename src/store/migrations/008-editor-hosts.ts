import type { Migration } from "./columns.js";

/** Records which hosts of a tool, a revision or a secret an editor chose. Those already stored count as an owner's. */
export const editorHosts: Migration = async (schema) => {
  for (const table of ["tools", "tool_revisions", "secrets"])
    await schema.alterTable(table).addColumn("editor_hosts", "text").execute();
};
