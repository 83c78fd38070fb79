import type { Migration } from "./columns.js";

export const modelFailure: Migration = async (schema) => {
  await schema.alterTable("agents").addColumn("model_failure", "text").execute();
};
