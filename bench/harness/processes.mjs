import { fork } from "node:child_process";
import { PYTHON } from "./install.mjs";

/** Starts the script that runs a subject's file. A file in Python has a script of its own. */
export function start(script, file = script) {
  const [path, execPath] = file.endsWith(".py") ? ["../python/subject.py", PYTHON] : [script, process.execPath];
  // No variable of the caller's, such as a key, a proxy or a tracing switch, reaches a subject.
  const options = { execPath, execArgv: [], env: {}, stdio: ["ignore", "ignore", "pipe", "ipc"] };
  const child = fork(new URL(path, import.meta.url), options);
  let lastWords = "";
  child.stderr.on("data", (chunk) => {
    lastWords = `${lastWords}${chunk}`.slice(-4000);
  });
  return {
    stop: () => child.kill(),
    ask: (message) =>
      new Promise((resolve, reject) => {
        const died = (code) => reject(new Error(`${file} ended with ${code}.\n${lastWords}`));
        child.once("close", died).once("message", (answer) => {
          child.off("close", died);
          resolve(answer);
        });
        child.send(message);
      }),
  };
}

/** The API and the model, in a process of their own so that their CPU time is nobody's. */
export async function startStandIn() {
  const { ask, stop } = start("stand-in.mjs");
  const { origin } = await ask({});
  return {
    stop,
    urls: { apiUrl: `${origin}/api`, modelUrl: `${origin}/v1` },
    /** From now on, the API and the model take so long to answer, and the model so long for each further token. */
    delay: (apiMs, modelMs, tokenMs) => ask({ delays: { apiMs, modelMs, tokenMs } }),
    /** The bytes sent to the model since this was last asked. */
    promptBytes: async () => (await ask({})).promptBytes,
  };
}

/**
 * One function of a file in subjects/, in a process of its own: a library that patches promises or fills the heap
 * slows nobody else. `run(count)` gives `{ cpuUs, wallMs }` for one operation, `peakMb`, and the last one's own figures.
 */
export async function startSubject({ file, work, settings }) {
  const { ask, stop } = start("subject.mjs", file);
  await ask({ file, work, settings });
  return { stop, run: (count) => ask({ count }) };
}
