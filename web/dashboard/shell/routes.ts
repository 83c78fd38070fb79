import { ChartColumn, House, Inbox, type LucideIcon, MessagesSquare, Wrench } from "lucide-react";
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
  { path: "/playground", load: () => import("../pages/playground/playground.js"), needs: "agent:update", nav: { label: "Playground", icon: MessagesSquare } },
  { path: "/inbox/:id?", load: () => import("../pages/inbox/inbox.js"), needs: "conversation:read", nav: { label: "Inbox", icon: Inbox } },
  { path: "/activity", load: () => import("../pages/activity/activity.js"), nav: { label: "Activity", icon: ChartColumn } },
  { path: "/tools", load: () => import("../pages/tools/list/tools.js"), nav: { label: "Tools", icon: Wrench, group: "Build" } },
  { path: "/tools/new-tool/form", load: () => import("../pages/tools/editor/editor.js"), needs: "agent:update" },
  { path: "/tools/new-tool/:way?", load: () => import("../pages/tools/new/new-tool.js"), needs: "agent:update" },
  { path: "/tools/:name", load: () => import("../pages/tools/editor/stored-tool.js") },
  { path: "/tools/:name/history", load: () => import("../pages/tools/history/history.js") },
];
