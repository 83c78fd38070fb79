import type { Caller } from "../../workspace/caller.js";
import { callerWithKey } from "../../workspace/keys/key-caller.js";
import { Problem } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import type { Http } from "../http/route.js";

export async function authenticate(services: Services, http: Http): Promise<Caller> {
  const key = /^Bearer +(\S+)$/i.exec(http.env.incoming.headers.authorization ?? "")?.[1];
  const caller = key && (await callerWithKey(services, key));
  if (!caller)
    throw new Problem(401, "unauthorized", "Send a valid API key as `Authorization: Bearer KEY`, or sign in.");
  return caller;
}
