import { House, type LucideIcon, Wrench } from "lucide-react";
import type { ComponentType } from "react";
import type { Permission } from "../../../src/protocol/api/roles.js";

export const NAV_GROUPS = ["", "Build", "Connect", "Workspace"] as const;

export interface PageRoute {
  /** As wouter reads it: `/tools/:name`, `/inbox/:id?`. The first that matches wins. */
  path: string;
  load(): Promise<{ default: ComponentType }>;
  needs?: Permission;
  /** Its link in the navigation, which leads to the path without its parameters. */
  nav?: { label: string; icon: LucideIcon; group?: (typeof NAV_GROUPS)[number] };
}

// biome-ignore format: one page a line
export const ROUTES: PageRoute[] = [
  { path: "/", load: () => import("../pages/home/home.js"), nav: { label: "Home", icon: House } },
  { path: "/tools", load: () => import("../pages/tools/list/tools.js"), nav: { label: "Tools", icon: Wrench, group: "Build" } },
];
