import { parentPort, workerData } from "node:worker_threads";
import { TextDecoder } from "@exodus/bytes/encoding.js";

// The parser decodes with the global decoder, and in this thread that can be the library's.
Object.assign(globalThis, { TextDecoder });
const [{ default: PostalMime }, { PARSING }] = await Promise.all([import("postal-mime"), import("./parse.js")]);

const mail = await PostalMime.parse(workerData, PARSING);
parentPort?.postMessage(mail);
