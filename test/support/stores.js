import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { onTestFinished } from "vitest";
import { openStore } from "../../src/store/store.js";

const postgresUrl = process.env.TEST_DATABASE_URL;

/** For `describe.each(STORES)`. PostgreSQL is among them when there is one to test on. */
export const STORES = postgresUrl ? ["sqlite", "postgres"] : ["sqlite"];

/** An empty data folder, and for PostgreSQL an empty database, that last as long as the current test. */
export async function emptyStore(kind = "sqlite") {
  const data = mkdtempSync(join(tmpdir(), "splicebox-"));
  onTestFinished(() => rmSync(data, { recursive: true, force: true }));
  if (kind === "sqlite") return { data };

  const name = `splicebox_test_${randomBytes(6).toString("hex")}`;
  await administer(`create database ${name}`);
  onTestFinished(() => administer(`drop database ${name} with (force)`));
  const url = new URL(postgresUrl);
  url.pathname = name;
  return { data, databaseUrl: url.href, secretKey: randomBytes(32).toString("hex") };
}

/** A store with no server on it, until the current test ends. `advance` moves its clock, and `errors` is what it reported. */
export async function openTestStore(location, access = "server") {
  const errors = [];
  let time = Date.now();
  const store = await openStore({ ...location, access, now: () => time, onError: (error) => errors.push(error) });
  let closed;
  const close = () => (closed ??= store.scheduler.stop().then(store.close));
  onTestFinished(close);
  return { ...store, errors, close, advance: (ms) => (time += ms) };
}

async function administer(statement) {
  const client = new pg.Client(postgresUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
