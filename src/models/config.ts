import { z } from "zod";
import { EFFORTS, type Effort, needsAddress, needsKey, PROVIDER_NAMES, type ProviderName } from "../protocol/models.js";

export interface ModelConfig {
  provider: ProviderName;
  /** The provider's name for the model. */
  model: string;
  /** Needed by every provider but `openai-compatible`. */
  apiKey?: string;
  /** Needed by `openai-compatible` and `azure`. For the others it names a gateway. */
  baseUrl?: string;
  /** The deadline of one request, from sending it to its last word, retries included. */
  timeoutMs?: number;
  /** How long the model may send nothing. */
  silenceMs?: number;
  /** How much a reasoning model thinks. Left out, the provider decides. */
  effort?: Effort;
}

const URL_HINT = "must be an http(s) address with no credentials or query, such as http://localhost:11434/v1";

function isBaseUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && !(username || password || search || hash);
}

/** One spelling for each address: no default port, no slash at the end, and no `/chat/completions`. */
function withoutEndpoint({ origin, pathname }: URL): string {
  const segments = pathname.split("/");
  const path = segments.slice(0, segments.findLastIndex(Boolean) + 1).join("/");
  return origin + path.replace(/\/chat\/completions$/, "");
}

const milliseconds = z.int("must be whole milliseconds").min(1, "must be positive").max(3_600_000, "is over an hour");

const schema = z
  .strictObject(
    {
      provider: z.enum(PROVIDER_NAMES, `must be one of ${PROVIDER_NAMES.join(", ")}`),
      model: z.string("must name the model").trim().min(1, "must name the model"),
      apiKey: z
        .string("must be text")
        .trim()
        .regex(/^[!-~]*$/, "has a space or a character that no key has")
        .optional(),
      baseUrl: z
        .string(URL_HINT)
        .trim()
        .refine(isBaseUrl, URL_HINT)
        .transform((url) => withoutEndpoint(new URL(url)))
        .optional(),
      timeoutMs: milliseconds.optional(),
      silenceMs: milliseconds.optional(),
      effort: z.enum(EFFORTS, `must be one of ${EFFORTS.join(", ")}`).optional(),
    },
    { error: ({ code }) => (code === "invalid_type" ? "give an object: { provider, model }" : undefined) },
  )
  .superRefine((config, context) => {
    const message = `is needed for ${config.provider}`;
    if (needsAddress(config.provider) && !config.baseUrl)
      context.addIssue({ code: "custom", path: ["baseUrl"], message });
    if (needsKey(config.provider) && !config.apiKey) context.addIssue({ code: "custom", path: ["apiKey"], message });
  });

/** Throws an error that names each wrong setting and repeats no value, since a value may be a key. */
export function parseModelConfig(input: unknown): ModelConfig {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(" "));
  throw new TypeError(`The model's settings are wrong: ${problems.join("; ")}.`);
}
