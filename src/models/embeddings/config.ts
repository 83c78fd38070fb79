export interface DownloadProgress {
  model: string;
  /** Bytes so far. */
  loaded: number;
  /** Absent when the hub does not say. */
  total?: number;
  /** True once, when the model is stored and works. */
  done: boolean;
}

/** The operator's settings, never a workspace's: the hub is reached without the egress policy. */
export interface LocalConfig {
  provider?: "local";
  /** `owner/name` of a sentence model with mean pooling that has ONNX weights on the hub. */
  model?: string;
  /** The weights inside the model's repository. */
  file?: string;
  /** Where models are kept. The default is in the user's cache folder. */
  folder?: string;
  /** A mirror of https://huggingface.co, or false to use only what `folder` holds. */
  hubUrl?: string | false;
  /** An HTTP proxy for the download. */
  proxy?: string;
  /** PEM certificates to trust beside Node's own. */
  ca?: string | string[];
  onProgress?: (progress: DownloadProgress) => void;
}

export interface ProviderConfig {
  provider: "openai" | "gemini" | "openai-compatible";
  model: string;
  apiKey?: string;
  baseUrl?: string;
}
