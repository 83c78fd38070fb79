// Loaded into a server's process, which then answers each message with its meter.
import { readMeter } from "./meter.mjs";

process.on("message", () => process.send(readMeter()));
process.on("disconnect", () => process.exit());
process.channel.unref();
