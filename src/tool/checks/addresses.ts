import type { Issue } from "../invalid-tool.js";
import { placeholdersIn } from "../template.js";
import { parseUrlTemplate } from "../url-template.js";
import type { Check, Surroundings } from "./check.js";

function* reachable(path: string, origin: URL, { egress }: Surroundings): Iterable<Issue> {
  const message = /^https?:$/.test(origin.protocol)
    ? egress?.refuseUrl(origin)
    : "Only https:// addresses can be called.";
  if (message) yield { path, message };
}

export const addressChecks: Check[] = [
  {
    reads: ["url"],
    *check({ url }, surroundings): Iterable<Issue> {
      yield* reachable("url", url.origin, surroundings);
      for (const slot of url.querySlots) {
        const message = `{${slot}} is in the query, and slots belong in the path. Remove it from the URL: a query parameter is added for you.`;
        yield { path: "url", message };
      }
    },
  },
  {
    reads: ["auth"],
    *check({ definition: { auth } }, surroundings): Iterable<Issue> {
      if (auth.type !== "oauth2") return;
      const path = "auth.token_url";
      const url = parseUrlTemplate(auth.token_url);
      if (typeof url === "string") return yield { path, message: url };
      if (url.slots.length + url.querySlots.length + placeholdersIn(auth.token_url).length > 0) {
        yield { path, message: "Write the token URL out in full, without slots or placeholders." };
      }
      yield* reachable(path, url.origin, surroundings);
    },
  },
  {
    reads: ["job"],
    *check({ definition: { job } }, surroundings): Iterable<Issue> {
      if (!job) return;
      const path = "job.poll_url";
      const url = parseUrlTemplate(job.poll_url);
      if (typeof url === "string") return yield { path, message: url };
      const slots = [...url.slots, ...url.querySlots];
      if (slots.length === 0 || slots.some((slot) => slot !== "value")) {
        yield { path, message: "Write {value} where the job's id goes, and no other slot." };
      }
      yield* reachable(path, url.origin, surroundings);
    },
  },
];
