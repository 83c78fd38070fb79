import { once } from "node:events";
import type { CurlImportView } from "../../api/imports.js";
import { decisionsFor } from "../../import/decisions.js";
import { ImportError } from "../../import/import-error.js";
import { type Audience, audienceOf } from "../../tool/audience.js";
import { parseTool } from "../../tool/parse.js";
import { indexByName } from "../../tool/tool.js";
import { startWorker } from "../../worker.js";
import type { Caller } from "../caller.js";
import { invalid, Problem } from "../problem.js";
import { perServer, type Services } from "../services.js";
import type { Outcome } from "./openapi-worker.js";
import { valuesOf } from "./secrets/secrets.js";
import { toolsFor } from "./workspace-tools.js";

const TIME_LIMIT_MS = 60_000;
const MAX_THREADS = 2;

/** A credential whose name a stored secret has gets a name of its own. */
export async function draftFromCurl(services: Services, caller: Caller, command: string): Promise<CurlImportView> {
  const { importCurl } = await import("../../import/curl/index.js");
  const { withFreeNames } = await import("../../import/free-names.js");
  const taken = valuesOf((await toolsFor(services, caller)).secrets);
  try {
    const { tool, problem, example, secrets, notes } = importCurl(command);
    return {
      problem,
      example,
      notes,
      secrets,
      ...decisionsFor(tool),
      ...(tool && withFreeNames({ tool, secrets }, taken)),
    };
  } catch (error) {
    throw error instanceof ImportError ? invalid([{ path: "command", message: error.message }], error.code) : error;
  }
}

/** Who can use each of these drafts. One that is not valid counts as open to anyone. */
export function audiencesOf(drafts: unknown[]): Audience[] {
  const parsed = drafts.map((draft) => parseTool(draft).tool);
  const all = indexByName(parsed.flatMap((tool) => tool ?? []));
  return parsed.map((tool) => (tool ? audienceOf(tool, all) : "anyone"));
}

const threads = perServer(() => ({ running: 0 }));

/** The operations of a document, as JSON text. A thread reads it, since 32 MB of YAML takes seconds. */
export async function draftsFromOpenApi(services: Services, bytes: Uint8Array, baseUrl?: string): Promise<string> {
  const state = threads(services);
  if (state.running >= MAX_THREADS) {
    throw new Problem(429, "rate_limited", "Other documents are being read. Try again shortly.", {
      retryAfterMs: 2000,
    });
  }
  const worker = startWorker("workspace/tools/openapi-worker.js", { bytes, baseUrl });
  state.running++;
  try {
    const outcome = await once(worker, "message", { signal: AbortSignal.timeout(TIME_LIMIT_MS) }).then(
      ([message]): Outcome => message,
      asOutcome,
    );
    if (outcome.problem === undefined) return outcome.json;
    throw invalid([{ path: "", message: outcome.problem }], "invalid_import");
  } finally {
    state.running--;
    void worker.terminate();
  }
}

function asOutcome(error: NodeJS.ErrnoException): Outcome {
  if (error.name !== "AbortError" && error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
  return { problem: "The document takes too much time or memory to read. Keep only the paths that you need." };
}
