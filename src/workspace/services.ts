import type { Logger } from "pino";
import type { Runtime } from "../call/runtime.js";
import type { Embedder } from "../models/embedder.js";
import type { Model } from "../models/model.js";
import type { Store } from "../store/store.js";
import type { Lifetime } from "./lifetime.js";
import type { Limits } from "./limits.js";
import type { Metrics } from "./metrics.js";

/** What the operator chose. No workspace can change any of it. */
export interface OperatorSettings {
  limits: Limits;
  /** Where people reach this server, without a trailing slash. */
  publicUrl: string;
  /** Addresses or ranges of the proxies whose `X-Forwarded-For` counts. */
  trustProxy: string[];
  smtpUrl?: string;
  /** The sender of the server's own mail. */
  mailFrom?: string;
  metricsToken?: string;
  /** Answers for agents that have no model of their own. */
  model?: Model;
  embedder?: Embedder;
}

/** What every feature of a running server works with. */
export interface Services {
  store: Store;
  runtime: Runtime;
  log: Logger;
  lifetime: Lifetime;
  settings: OperatorSettings;
  /** There when the operator has set a token for reading them. */
  metrics?: Metrics;
}

/** A feature's own state in memory, made when a server first asks for it. */
export function perServer<State>(create: (services: Services) => State): (services: Services) => State {
  const states = new WeakMap<Services, State>();
  return (services) => {
    if (!states.has(services)) states.set(services, create(services));
    return states.get(services) as State;
  };
}
