import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Skeleton } from "../kit/loaded.js";
import type { PageRoute } from "./routes.js";

/** Loads a page's code as a query. Under Suspense, React would keep the skeleton up for 300 ms however soon it came. */
export function PageContent({ path, load }: Pick<PageRoute, "path" | "load">): ReactNode {
  const { data: Content } = useQuery({
    queryKey: ["code", path],
    queryFn: async () => (await load()).default,
    staleTime: "static",
    gcTime: Number.POSITIVE_INFINITY,
    throwOnError: true,
  });
  return Content ? <Content /> : <Skeleton />;
}
