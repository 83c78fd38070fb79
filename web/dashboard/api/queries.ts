import { keepPreviousData, QueryClient, type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Page } from "../../../src/api/common.js";
import type { Paging } from "../kit/table.js";
import { toast } from "../kit/toast.js";
import { api, type Query } from "./client.js";
import { ApiError } from "./error.js";

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: (failures, error) =>
        failures < 2 && error instanceof ApiError && (error.status === 0 || error.status > 501),
    },
    mutations: { networkMode: "always" },
  },
});

/** Reads again what is on screen: everything, or the paths that start with `prefix`. */
export function refresh(prefix = ""): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith(prefix) });
}

export interface ReadOptions<Reply> {
  query?: Query;
  enabled?: boolean;
  /** Milliseconds between reads, or a function of the last reply that gives them. */
  every?: number | ((reply: Reply | undefined) => number | false);
  /** Shows the last reply while the next loads. */
  keepLast?: boolean;
}

export function useApi<Reply>(path: string, options: ReadOptions<Reply> = {}): UseQueryResult<Reply> {
  const { query, enabled, every, keepLast } = options;
  return useQuery({
    queryKey: [path, query],
    queryFn: ({ signal }) => api<Reply>("GET", path, { query, signal }),
    enabled,
    refetchInterval: ({ state }) => (typeof every === "function" ? every(state.data) : every),
    placeholderData: keepLast ? keepPreviousData : undefined,
  });
}

export async function readAll<Item>(
  path: string,
  { limit = 500, query, signal }: { limit?: number; query?: Query; signal?: AbortSignal },
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await api("GET", path, { query: { ...query, limit, cursor }, signal });
    items.push(...page.data);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** Every page of a list that is short by nature, such as agents or tools. */
export function useAll<Item>(path: string, { enabled }: { enabled?: boolean } = {}): UseQueryResult<Item[]> {
  return useQuery({ queryKey: [path, "all"], enabled, queryFn: ({ signal }) => readAll<Item>(path, { signal }) });
}

/** What `useAll` last read. */
export function allRead<Item>(path: string): Item[] | undefined {
  return queryClient.getQueryData([path, "all"]);
}

/** One page of a long list at a time. A new filter starts again at the first. */
export function usePaged<Item>(
  path: string,
  options: ReadOptions<Page<Item>> = {},
): { query: UseQueryResult<Page<Item>>; paging: Paging } {
  const list = JSON.stringify([path, options.query]);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];
  const query = useApi(path, {
    keepLast: true,
    ...options,
    query: { limit: 50, ...options.query, cursor: cursors.at(-1) },
  });
  const next = query.data?.next;
  return {
    query,
    paging: {
      previous: cursors.length > 0 ? () => setTrail({ list, cursors: cursors.slice(0, -1) }) : undefined,
      next: next ? () => setTrail({ list, cursors: [...new Set([...cursors, next])] }) : undefined,
    },
  };
}

/** A change made by one click: it refreshes the page, and a toast says how it went. */
export function useAction<Input = void>(
  act: (input: Input) => Promise<unknown>,
  done?: string | ((input: Input) => string),
): { run(input: Input): void; busy: boolean } {
  const { mutate, isPending } = useMutation({
    mutationFn: act,
    onSuccess(_, input) {
      if (done) toast(typeof done === "string" ? done : done(input));
    },
    onError: (error) => toast(error.message, "danger"),
    onSettled: () => refresh(),
  });
  return { run: mutate, busy: isPending };
}
