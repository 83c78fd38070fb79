import type { HttpBindings } from "@hono/node-server";
import type { Context, Hono } from "hono";
import type { z } from "zod";
import type { Permission } from "../../api/roles.js";
import type { Caller } from "../../workspace/caller.js";
import type { Services } from "../../workspace/services.js";

export interface HttpEnv {
  Bindings: HttpBindings;
  Variables: { requestId: string };
}
export type App = Hono<HttpEnv>;
export type Http = Context<HttpEnv>;

type ParamsOf<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** `open` routes take no key: they check whatever they need themselves. */
export type Gate = Permission | "open";

export interface RouteRequest<Path extends string, Needs extends Gate, Query, Body> {
  services: Services;
  caller: Needs extends "open" ? undefined : Caller;
  params: Record<ParamsOf<Path>, string>;
  query: Query;
  body: Body;
  http: Http;
}

/** One operation of the HTTP API. Its checks, its handler's types and its OpenAPI description all come from this. */
export interface Route<
  Path extends string = string,
  Needs extends Gate = Gate,
  Query = unknown,
  Body = unknown,
  Reply = unknown,
> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Under `/api/v1`, with `:name` for a parameter. */
  path: Path;
  summary: string;
  needs: Needs;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** Describes the body in place of `body`, where the handler does the full check. */
  documentedBody?: z.ZodType;
  /** The body may be as large as an import or a knowledge file. */
  upload?: true;
  /** Left out for 204. */
  reply?: z.ZodType<Reply>;
  status?: 201 | 202;
  /** A media type that the handler may answer in, with a `Response` of its own. */
  produces?: string;
  handle(request: RouteRequest<Path, Needs, Query, Body>): Promise<NoInfer<Reply> | Response>;
}

export function route<Path extends string, Needs extends Gate, Query = undefined, Body = undefined, Reply = void>(
  definition: Route<Path, Needs, Query, Body, Reply>,
): Route {
  return definition as Route;
}

/** One part of the server. */
export interface Feature {
  routes: Route[];
  /** Adds what lives outside `/api/v1`. */
  mount?(app: App, services: Services): void;
}
