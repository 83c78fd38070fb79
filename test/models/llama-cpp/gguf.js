// Turns a SmolLM2 model from its publisher's safetensors into the GGUF file that llama.cpp reads.
// The format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

const ALIGNMENT = 32;
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TENSOR_TYPES = { float32: 0, bfloat16: 30 };
const TOKEN_TYPES = { normal: 1, control: 3 };

const TENSOR_NAMES = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

const bytesOf = (typed) => Buffer.from(typed.buffer);
const uint64 = (number) => bytesOf(BigUint64Array.of(BigInt(number)));
const ENCODE = {
  uint32: (number) => bytesOf(Uint32Array.of(number)),
  int32: (number) => bytesOf(Int32Array.of(number)),
  float32: (number) => bytesOf(Float32Array.of(number)),
  string: (text) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]),
};
const { uint32, string } = ENCODE;
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

function entry([key, type, value]) {
  const head = Array.isArray(value)
    ? [uint32(VALUE_TYPES.array), uint32(VALUE_TYPES[type]), uint64(value.length)]
    : [uint32(VALUE_TYPES[type])];
  return Buffer.concat([string(key), ...head, ...[value].flat().map(ENCODE[type])]);
}

function metadata(config, { model, added_tokens }) {
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const control = new Set(added_tokens.map(({ id }) => id));
  return [
    ["general.architecture", "string", "llama"],
    ["llama.context_length", "uint32", config.max_position_embeddings],
    ["llama.embedding_length", "uint32", config.hidden_size],
    ["llama.feed_forward_length", "uint32", config.intermediate_size],
    ["llama.block_count", "uint32", config.num_hidden_layers],
    ["llama.attention.head_count", "uint32", config.num_attention_heads],
    ["llama.attention.head_count_kv", "uint32", config.num_key_value_heads],
    ["llama.attention.layer_norm_rms_epsilon", "float32", config.rms_norm_eps],
    ["llama.rope.freq_base", "float32", config.rope_theta],
    ["tokenizer.ggml.model", "string", "gpt2"],
    ["tokenizer.ggml.pre", "string", "smollm"],
    ["tokenizer.ggml.tokens", "string", tokens],
    ["tokenizer.ggml.token_type", "int32", tokens.map((_, id) => TOKEN_TYPES[control.has(id) ? "control" : "normal"])],
    ["tokenizer.ggml.merges", "string", model.merges],
    ["tokenizer.ggml.bos_token_id", "uint32", config.bos_token_id],
    ["tokenizer.ggml.eos_token_id", "uint32", config.eos_token_id],
  ];
}

/** The publisher keeps the two halves of a head's rotary rows apart, and llama.cpp interleaves them. */
function interleaved(bytes, rows, headSize) {
  const size = bytes.length / rows;
  const source = (row) => row - (row % headSize) + ((row % headSize) >> 1) + (row % 2) * (headSize / 2);
  return Buffer.concat(Array.from({ length: rows }, (_, row) => bytes.subarray(source(row) * size).subarray(0, size)));
}

/** A bfloat16 is the upper half of a float32. */
const asFloat32 = (bytes) =>
  bytesOf(Uint32Array.from({ length: bytes.length / 2 }, (_, at) => bytes.readUInt16LE(at * 2) << 16));

function tensorsIn(weights, config) {
  const start = 8 + Number(weights.readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(weights.subarray(8, start));
  return Object.entries(index).map(([key, { shape, data_offsets }]) => {
    const [, layer, part] = /^model\.(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/.exec(key);
    const name = `${layer ? `blk.${layer}.` : ""}${TENSOR_NAMES[part]}.weight`;
    const bytes = weights.subarray(start + data_offsets[0], start + data_offsets[1]);
    if (shape.length === 1) return { name, shape, type: "float32", bytes: asFloat32(bytes) };
    const headSize = config.hidden_size / config.num_attention_heads;
    const isRotary = part === "q_proj" || part === "k_proj";
    return { name, shape, type: "bfloat16", bytes: isRotary ? interleaved(bytes, shape[0], headSize) : bytes };
  });
}

/** The pieces of the file, from `config.json`, `tokenizer.json` and the bytes of `model.safetensors`. */
export function toGguf(config, tokenizer, weights) {
  const entries = metadata(config, tokenizer);
  const tensors = tensorsIn(weights, config);
  const data = tensors.map(({ bytes }) => padded(bytes));
  let offset = 0;
  const index = tensors.flatMap(({ name, shape, type }, at) => {
    const sizes = shape.toReversed().map(uint64);
    const fields = [string(name), uint32(shape.length), ...sizes, uint32(TENSOR_TYPES[type]), uint64(offset)];
    offset += data[at].length;
    return fields;
  });
  const head = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(entries.length)];
  return [padded(Buffer.concat([...head, ...entries.map(entry), ...index])), ...data];
}
