import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { LocalConfig } from "../config.js";

/** Where a model's files are kept, and where they come from. */
export interface ModelSource extends Pick<LocalConfig, "proxy" | "ca"> {
  model: string;
  weights: string;
  folder: string;
  url: string | undefined;
}

export const defaultModel = "Xenova/all-MiniLM-L6-v2";
// Thresholds were measured on these exact weights, so a later upload must not replace them.
const defaultRevision = "751bff37182d3f1213fa05d7196b954e230abad9";

const isPlainPath = (path: string): boolean => path.split("/").every((part) => /^\w[\w.-]*$/.test(part));

function cacheFolder(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return process.platform === "win32" ? join(homedir(), "AppData", "Local") : join(homedir(), ".cache");
}

export function modelSource(config: LocalConfig): ModelSource {
  const { model = defaultModel, file = "onnx/model_quantized.onnx", hubUrl = "https://huggingface.co" } = config;
  if (!isPlainPath(model)) throw new TypeError(`The embedding model "${model}" is not a name such as ${defaultModel}.`);
  if (!isPlainPath(file)) throw new TypeError(`The weights "${file}" are not a path such as onnx/model.onnx.`);
  if (hubUrl !== false && !URL.canParse(hubUrl)) throw new TypeError(`The model hub "${hubUrl}" is not a URL.`);
  const revision = model === defaultModel ? defaultRevision : "main";
  return {
    model,
    weights: file,
    proxy: config.proxy,
    ca: config.ca,
    folder: resolve(config.folder ?? join(cacheFolder(), "splicebox", "models"), model),
    url: hubUrl ? `${hubUrl.replace(/\/$/, "")}/${model}/resolve/${revision}/` : undefined,
  };
}
