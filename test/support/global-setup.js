import { POSTGRES_PROGRAMS, startCluster } from "./postgres.js";

const SKIPPED = `
The tests on PostgreSQL were skipped; those on SQLite ran. To run both, install PostgreSQL
(\`apt install postgresql\`, \`brew install postgresql\`), or set TEST_DATABASE_URL to one where you may create databases.
`;

/** Gives the tests a PostgreSQL when there is one to be had, and returns what runs after the last test. */
export async function setup() {
  if (process.env.TEST_DATABASE_URL) return undefined;
  if (!POSTGRES_PROGRAMS) return () => console.warn(SKIPPED);
  const { url, remove } = await startCluster();
  process.env.TEST_DATABASE_URL = url;
  return remove;
}
