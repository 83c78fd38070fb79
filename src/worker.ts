import { Worker } from "node:worker_threads";
import { packageRoot } from "./package.js";

/** `script` is a path in dist/: a thread needs the compiled file even when its caller runs from source. */
export function startWorker(script: string, workerData: unknown): Worker {
  // A thread cannot start under some of the flags that it would inherit, such as --input-type.
  const options = { workerData, execArgv: [], resourceLimits: { maxOldGenerationSizeMb: 1024 } };
  return new Worker(new URL(`dist/${script}`, packageRoot), options);
}
