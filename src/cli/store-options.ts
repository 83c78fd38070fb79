import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Access, StoreLocation } from "../store/database.js";
import type { Store } from "../store/store.js";
import { CommandError } from "./command-error.js";
import { withGroup } from "./options.js";

export interface StoreFlags {
  data: string;
  databaseUrl?: string;
}

const DEFAULT_FOLDER = "splicebox-data";

export function storeOptions(command: Command): Command {
  return withGroup(command, "Storage:", [
    new Option("--data <folder>", "the data folder").default(DEFAULT_FOLDER).env("SPLICEBOX_DATA"),
    new Option("--database-url <url>", "use PostgreSQL instead; needs SPLICEBOX_SECRET_KEY").env(
      "SPLICEBOX_DATABASE_URL",
    ),
  ]);
}

/** The key has no flag, since every user of a machine can read a command line. */
export function locationOf({ data, databaseUrl }: StoreFlags): StoreLocation {
  if (databaseUrl && !/^postgres(?:ql)?:\/\//i.test(databaseUrl)) {
    throw new CommandError("--database-url takes an address such as postgres://user:password@host:5432/splicebox.");
  }
  // Read as it stands, part of such a password would be looked up as a host, and named in the error.
  if (databaseUrl && /[/?#]/.test(databaseUrl.slice(databaseUrl.indexOf("//") + 2, databaseUrl.lastIndexOf("@") + 1))) {
    throw new CommandError("In --database-url, write a password's @, /, ? and # as %40, %2F, %3F and %23.");
  }
  return {
    data: resolve(data || DEFAULT_FOLDER),
    databaseUrl: databaseUrl || undefined,
    secretKey: process.env.SPLICEBOX_SECRET_KEY || undefined,
  };
}

/** Opens the store that the flags name, and closes it after `use`. */
export async function withStore<Result>(
  flags: StoreFlags,
  access: Access,
  use: (store: Store) => Promise<Result>,
): Promise<Result> {
  const { openStore } = await import("../store/store.js");
  const store = await openStore({ ...locationOf(flags), access });
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}
