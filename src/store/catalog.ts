import { sql } from "kysely";
import type { Backend, Database } from "./database.js";

export interface Table {
  name: string;
  columns: string[];
}

/** Each column, with a table that it refers to. */
const COLUMNS = {
  sqlite: `
    select t.name as "table", c.name as "column", k."table" as parent
    from sqlite_schema t
    join pragma_table_info(t.name) c
    left join pragma_foreign_key_list(t.name) k on k."from" = c.name
    where t.type = 'table' and t.name not like 'sqlite!_%' escape '!'
    order by t.name, c.cid`,
  postgres: `
    select t.relname as "table", c.attname as "column", p.relname as parent
    from pg_class t
    join pg_namespace n on n.oid = t.relnamespace and n.nspname = current_schema()
    join pg_attribute c on c.attrelid = t.oid and c.attnum > 0 and not c.attisdropped
    left join pg_constraint k on k.conrelid = t.oid and k.contype = 'f' and c.attnum = any(k.conkey)
    left join pg_class p on p.oid = k.confrelid
    where t.relkind = 'r'
    order by t.relname, c.attnum`,
};

/** The tables as the database itself lists them, so that none can be forgotten. Each comes after those that it refers to. */
export async function listTables(db: Database, kind: Backend["kind"]): Promise<Table[]> {
  const { rows } = await sql.raw<{ table: string; column: string; parent: string | null }>(COLUMNS[kind]).execute(db);
  const seen = new Set<string>();
  const tables: Table[] = [];
  function add(name: string | null): void {
    if (name === null || seen.has(name)) return;
    seen.add(name);
    const own = rows.filter(({ table }) => table === name);
    for (const { parent } of own) add(parent);
    if (own.length > 0) tables.push({ name, columns: [...new Set(own.map(({ column }) => column))] });
  }
  for (const { table } of rows) add(table);
  return tables;
}
