import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { startModel } from "../support/model.js";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Runs the built command with none of this shell's variables, and embeddings off. */
export async function splicebox(args, { cwd, input = "", env } = {}) {
  const { SystemRoot } = process.env;
  const child = spawn(process.execPath, [MAIN, ...args], {
    cwd,
    env: { SystemRoot, SPLICEBOX_EMBEDDINGS: "off", ...env },
  });
  onTestFinished(() => child.kill());
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

/** Flags for a model that offers these labels in every reply, after repeating the message that it got. */
export async function modelOffering(labels) {
  const model = await startModel(({ messages }) => {
    const heard = labels.find((label) => messages.at(-1).content.endsWith(label)) ?? "nothing";
    return { text: `Picked ${heard}. Which size? [CHOICES: ${labels.join(" | ")}]` };
  });
  return ["--model", "openai-compatible/scripted", "--model-url", model.config.baseUrl];
}

/** A tool for a test's own API. */
export function parcelTool(origin, more = {}) {
  return {
    name: "track_parcel",
    description: "Track a parcel by its tracking number.",
    url: `${origin}/parcels/{number}`,
    parameters: [{ name: "number", description: "The tracking number, like PX-1000" }],
    card: { title: "state" },
    ...more,
  };
}
