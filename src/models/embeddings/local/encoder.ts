import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { unitVector } from "../unit-vector.js";
import type { ModelFiles } from "./files.js";

export type Encoder = (text: string) => Promise<Float32Array>;

// Sentence models are trained on texts of about this length, and time grows with every token.
const maxTokens = 128;

env.wasm.numThreads = 1;
env.logLevel = "fatal";

/** Texts run one at a time: under quantised weights, a batch would make each vector depend on its neighbours. */
export async function createEncoder(files: ModelFiles): Promise<Encoder> {
  const tokenizer = new Tokenizer(JSON.parse(files.tokenizer.toString()), JSON.parse(files.tokenizerConfig.toString()));
  const session = await InferenceSession.create(files.weights, { logSeverityLevel: 4 });

  return async (text) => {
    const ids: number[] = tokenizer.encode(text).ids;
    ids.splice(maxTokens - 1, ids.length - maxTokens);
    const tensor = (values: number[]): Tensor =>
      new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
    const outputs = await session.run({
      input_ids: tensor(ids),
      attention_mask: tensor(ids.map(() => 1)),
      ...(session.inputNames.includes("token_type_ids") && { token_type_ids: tensor(ids.map(() => 0)) }),
    });
    return meanOfTokens(Object.values(outputs)[0] as Tensor);
  };
}

function meanOfTokens({ data, dims }: Tensor): Float32Array {
  const sum = new Float32Array(dims.at(-1) ?? 0);
  (data as Float32Array).forEach((value, i) => {
    sum[i % sum.length] = (sum[i % sum.length] ?? 0) + value;
  });
  return unitVector(sum);
}
