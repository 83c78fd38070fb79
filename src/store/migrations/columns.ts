import type { ColumnDefinitionBuilder, SchemaModule } from "kysely";
import type { Tx } from "../database.js";

/** Once released, a migration never changes: a later one alters what it made. */
export type Migration = (schema: SchemaModule) => Promise<void>;

/** A migration that may also read and write rows. */
export type DataMigration = (schema: SchemaModule, tx: Tx) => Promise<void>;

type Column = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

export const key: Column = (column) => column.primaryKey().notNull();
export const required: Column = (column) => column.notNull();

/** The row goes when its parent does. */
export function partOf(table: string): Column {
  return (column) => column.notNull().references(`${table}.id`).onDelete("cascade");
}
