import { parentPort, workerData } from "node:worker_threads";
import PostalMime from "postal-mime";
import { PARSING } from "./parse.js";

const mail = await PostalMime.parse(workerData, PARSING);
parentPort?.postMessage(mail);
