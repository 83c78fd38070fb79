import { createEmbedder } from "../../src/models/embeddings/index.js";

/** The default model from the user's cache. Without it the test is skipped, unless a download was asked for. */
export async function realEmbedder({ skip }) {
  const download = Boolean(process.env.SPLICEBOX_TEST_DOWNLOAD);
  const embedder = createEmbedder(download ? "local" : { hubUrl: false });
  await embedder.embed(["ready"], "query").catch((error) => {
    if (download || error.cause.code !== "ENOENT") throw error;
    const note = "the embedding model is not cached; set SPLICEBOX_TEST_DOWNLOAD=1 to fetch it (23 MB)";
    console.warn(`Skipped: ${note}.`);
    skip(note);
  });
  return embedder;
}
