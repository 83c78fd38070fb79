import { fork } from "node:child_process";

export function start(file) {
  // No variable of the caller's, such as a key, a proxy or a tracing switch, reaches a subject.
  const child = fork(new URL(file, import.meta.url), { env: {}, stdio: ["ignore", "ignore", "inherit", "ipc"] });
  return {
    stop: () => child.kill(),
    ask: (message) =>
      new Promise((resolve, reject) => {
        const died = (code) => reject(new Error(`${file} ended with ${code} on ${JSON.stringify(message)}`));
        child.once("exit", died).once("message", (answer) => {
          child.off("exit", died);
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
    /** From now on, the API and the model take so long to answer. */
    delay: (apiMs, modelMs) => ask({ delays: { apiMs, modelMs } }),
    /** The bytes sent to the model since this was last asked. */
    promptBytes: async () => (await ask({})).promptBytes,
  };
}

/**
 * One function of a file in subjects/, in a process of its own: a library that patches promises or fills the heap
 * slows nobody else. `run(count)` gives `{ cpuUs, wallMs }` for one operation, `peakMb`, and the last one's own figures.
 */
export async function startSubject({ file, work, settings }) {
  const { ask, stop } = start("subject.mjs");
  await ask({ file, work, settings });
  return { stop, run: (count) => ask({ count }) };
}
