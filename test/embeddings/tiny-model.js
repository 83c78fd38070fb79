// A real ONNX model small enough to write here: it gives each known word an axis of its own.
const words = ["[UNK]", "[CLS]", "[SEP]", "dog", "pets", "delivery", "parcel", "order"];

const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
const integer = (field, n) => [field * 8, ...varint(n)];
const bytes = (field, ...parts) => {
  const body = parts.flatMap((part) => [...Buffer.from(part)]);
  return [field * 8 + 2, ...varint(body.length), ...body];
};
const value = (field, name, type) => bytes(field, bytes(1, name), bytes(2, bytes(1, integer(1, type))));

// Related words share an axis, which is what lets the model's scale be measured.
const axes = [-1, -1, -1, 0, 0, 1, 1, 2];
const table = Float32Array.from(axes.flatMap((axis) => [0, 1, 2].map((i) => Number(i === axis))));
const graph = bytes(
  7,
  bytes(1, bytes(1, "table"), bytes(1, "input_ids"), bytes(2, "last_hidden_state"), bytes(4, "Gather")),
  bytes(2, "tiny"),
  bytes(5, integer(1, words.length), integer(1, 3), integer(2, 1), bytes(8, "table"), bytes(9, table.buffer)),
  value(11, "input_ids", 7),
  value(11, "attention_mask", 7),
  value(12, "last_hidden_state", 1),
);

const tokenizer = {
  added_tokens: [],
  normalizer: { type: "BertNormalizer", lowercase: true },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
  decoder: null,
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    vocab: Object.fromEntries(words.map((word, id) => [word, id])),
  },
};

const files = {
  "model_quantized.onnx": Buffer.from([...integer(1, 8), ...graph, ...bytes(8, integer(2, 13))]),
  "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
  "tokenizer_config.json": Buffer.from("{}"),
};

/** Answers as a model hub does. */
export function serveModel({ url }) {
  const body = files[url.split("/").at(-1)];
  return body ? { body, headers: { "content-length": body.length } } : { status: 404, body: "" };
}
