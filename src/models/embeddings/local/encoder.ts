import { Tokenizer } from "@huggingface/tokenizers";
import runtime, { type Tensor } from "onnxruntime-node";
import { unitVector } from "../vector.js";
import type { ModelFiles } from "./files.js";

export type Encoder = (text: string) => Promise<Float32Array>;

// Sentence models are trained on texts of about this length, and time grows with every token.
export const maxTokens = 128;

/** One core, so that the rest are left to the server. */
const sessionOptions = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 } as const;

/** Texts run one at a time: under quantised weights, a batch would make each vector depend on its neighbours. */
export async function createEncoder(files: ModelFiles, englishOnly: boolean): Promise<Encoder> {
  const tokenizer = new Tokenizer(JSON.parse(files.tokenizer.toString()), JSON.parse(files.tokenizerConfig.toString()));
  const session = await runtime.InferenceSession.create(files.weights, sessionOptions);

  return async (text) => {
    const { ids, tokens } = tokenizer.encode(text);
    ids.splice(maxTokens - 1, ids.length - maxTokens);
    const tensor = (values: number[]): Tensor =>
      new runtime.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
    const outputs = await session.run({
      input_ids: tensor(ids),
      attention_mask: tensor(ids.map(() => 1)),
      ...(session.inputNames.includes("token_type_ids") && { token_type_ids: tensor(ids.map(() => 0)) }),
    });
    const vector = meanOfTokens(Object.values(outputs)[0] as Tensor);
    return englishOnly && isForeign(tokens) ? vector.fill(0) : vector;
  };
}

/**
 * Whether most words had to be spelled from pieces, as happens outside English. The model finds any two such texts
 * alike, whatever they say. Short words are left out, because its vocabulary has those of many languages.
 */
function isForeign(tokens: string[]): boolean {
  const words = tokens.join(" ").replaceAll(" ##", "#").split(" ");
  const isUnknown = (word: string): boolean => word === "[UNK]" || /^[a-z]+#|^(?![a-z])\p{L}/u.test(word);
  const unknown = words.filter(isUnknown).length;
  const known = words.filter((word) => /^[a-z]{4,}$/.test(word)).length;
  return unknown >= 4 && unknown > 0.65 * (unknown + known);
}

function meanOfTokens({ data, dims }: Tensor): Float32Array {
  const sum = new Float32Array(dims.at(-1) ?? 0);
  (data as Float32Array).forEach((value, i) => {
    sum[i % sum.length] = (sum[i % sum.length] ?? 0) + value;
  });
  return unitVector(sum);
}
