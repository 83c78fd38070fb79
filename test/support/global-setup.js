import { POSTGRES_PROGRAMS, startCluster } from "./postgres.js";
import { CHROMIUM, DOVECOT, GO, PYTHON } from "./programs.js";

const MISSING = [
  [POSTGRES_PROGRAMS, "PostgreSQL: install it, or for most of them set TEST_DATABASE_URL to one for new databases"],
  [CHROMIUM, "the widget and the dashboard in a browser: put chromium or google-chrome on PATH, or set CHROMIUM"],
  [DOVECOT, "IMAP: install Dovecot 2.3"],
  [GO, "the verifier in Go: install Go"],
  [PYTHON, "the verifier in Python, and prompts in a terminal: install Python 3"],
].flatMap(([program, tests]) => (program ? [] : `  - ${tests}`));

/** Gives the tests a PostgreSQL when there is one to be had, and returns what runs after the last test. */
export async function setup() {
  const skipped = MISSING.length > 0 && `\nThis machine skips the tests of\n${MISSING.join("\n")}\n`;
  if (skipped && process.env.SPLICEBOX_TEST_NO_SKIPS) throw new Error(skipped);
  const cluster = POSTGRES_PROGRAMS && !process.env.TEST_DATABASE_URL ? await startCluster() : undefined;
  if (cluster) process.env.TEST_DATABASE_URL = cluster.url;
  return () => {
    cluster?.remove();
    if (skipped) console.warn(skipped);
  };
}
