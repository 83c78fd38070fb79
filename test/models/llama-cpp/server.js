// Starts llama.cpp on loopback with SmolLM2-135M-Instruct, which is fetched and converted once.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { toGguf } from "./gguf.js";

const HUB = process.env.HF_ENDPOINT ?? "https://huggingface.co";
const SOURCE = `${HUB}/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/12fd25f77366fa6b3b4b768ec3050bf629380bac`;
const FOLDER = join(homedir(), ".cache", "splicebox-tests");
const MODEL = join(FOLDER, "SmolLM2-135M-Instruct-Q8_0.gguf");
const TEMPLATE = fileURLToPath(new URL("template.jinja", import.meta.url));

async function download(name) {
  const response = await fetch(`${SOURCE}/${name}`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return Buffer.from(await response.arrayBuffer());
}

async function makeModel() {
  const [config, tokenizer, weights] = await Promise.all(
    ["config.json", "tokenizer.json", "model.safetensors"].map(download),
  );
  await mkdir(FOLDER, { recursive: true });
  await writeFile(`${MODEL}.full`, toGguf(JSON.parse(config), JSON.parse(tokenizer), weights));
  execFileSync("llama-quantize", [`${MODEL}.full`, `${MODEL}.part`, "Q8_0", "1"], { stdio: "pipe" });
  await rename(`${MODEL}.part`, MODEL);
  await rm(`${MODEL}.full`);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function setup({ provide }) {
  try {
    execFileSync("llama-server", ["--version"], { stdio: "pipe" });
  } catch (cause) {
    throw new Error("These tests need llama.cpp's llama-server and llama-quantize on PATH.", { cause });
  }
  if (!existsSync(MODEL)) await makeModel();
  const port = await freePort();
  const flags = `--host 127.0.0.1 --port ${port} --threads 1 --parallel 1 --ctx-size 8192 --temp 0 --jinja`.split(" ");
  const server = spawn("llama-server", [...flags, "--model", MODEL, "--chat-template-file", TEMPLATE], {
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  });
  let lastWords = "";
  server.stderr.on("data", (chunk) => {
    lastWords = `${lastWords}${chunk}`.slice(-2000);
  });
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode) throw new Error(`llama-server ended.\n${lastWords}`);
    await sleep(200);
  }
  provide("llamaOrigin", origin);
  return () => void server.kill();
}
