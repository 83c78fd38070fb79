import { WORKSPACE_HEADER } from "../../../src/api/roles.js";
import { createStore } from "../kit/store.js";
import { errorOf, unreachable } from "./error.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
/** A value that is absent or blank is not sent. */
export type Query = Record<string, string | number | boolean | null | undefined>;

export interface RequestOptions {
  query?: Query;
  /** Sent as JSON, unless it is a `Blob` or a `File`. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** A 401 is the answer, and no reason to ask for the password. */
  anonymous?: boolean;
}

/** The workspace that this tab acts in. */
export const currentWorkspace = createStore<string | undefined>(undefined);

/** The requests that met an expired session. Each goes again once the member has signed in. */
export const awaitingSignIn = createStore<(() => void)[]>([]);

/** A request to the HTTP API. Anything but a success throws an `ApiError`. */
export async function send(method: Method, path: string, options: RequestOptions = {}): Promise<Response> {
  const { query = {}, body, signal, anonymous } = options;
  const given = Object.entries(query).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, String(value)]]));
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  const headers = new Headers(options.headers);
  const workspace = currentWorkspace.get();
  if (workspace) headers.set(WORKSPACE_HEADER, workspace);
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("content-type", "application/json");

  const request = { method, headers, signal, body: isJson ? JSON.stringify(body) : (body as Blob | undefined) };
  const response = await fetch(`/api/v1${path}${search}`, request).catch((error: unknown) => {
    throw signal?.aborted ? error : unreachable();
  });
  if (response.ok) return response;
  if (response.status !== 401 || anonymous) throw await errorOf(response);
  await new Promise<void>((resume) => awaitingSignIn.set([...awaitingSignIn.get(), resume]));
  return send(method, path, options);
}

export async function api<Reply = void>(method: Method, path: string, options?: RequestOptions): Promise<Reply> {
  const response = await send(method, path, options);
  return response.status === 204 ? (undefined as Reply) : response.json();
}

/** path`/tools/${name}` keeps each value inside its own segment. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
