import {
  BookOpen,
  Bot,
  ChartColumn,
  Code,
  House,
  Inbox,
  KeyRound,
  LockKeyhole,
  type LucideIcon,
  MessagesSquare,
  PanelsTopLeft,
  RadioTower,
  Settings,
  Users,
  Wrench,
  Zap,
} from "lucide-react";
import type { ComponentType } from "react";
import type { Permission } from "../../../src/api/roles.js";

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
  { path: "/knowledge", load: () => import("../pages/knowledge/knowledge.js"), nav: { label: "Knowledge", icon: BookOpen, group: "Build" } },
  { path: "/screens", load: () => import("../pages/screens/screens.js"), nav: { label: "Screens", icon: PanelsTopLeft, group: "Build" } },
  { path: "/events/:tab?", load: () => import("../pages/events/events.js"), nav: { label: "Events", icon: Zap, group: "Build" } },
  { path: "/agents/:id?", load: () => import("../pages/agents/agents.js"), nav: { label: "Agents", icon: Bot, group: "Build" } },
  { path: "/install/:id?", load: () => import("../pages/install/install.js"), nav: { label: "Widget", icon: Code, group: "Connect" } },
  { path: "/channels/:kind?", load: () => import("../pages/channels/channels.js"), nav: { label: "Channels", icon: RadioTower, group: "Connect" } },
  { path: "/secrets", load: () => import("../pages/secrets/secrets.js"), nav: { label: "Secrets", icon: LockKeyhole, group: "Workspace" } },
  { path: "/members", load: () => import("../pages/members/members.js"), nav: { label: "Members", icon: Users, group: "Workspace" } },
  { path: "/keys", load: () => import("../pages/keys/keys.js"), nav: { label: "API keys", icon: KeyRound, group: "Workspace" } },
  { path: "/settings/:tab?", load: () => import("../pages/settings/settings.js"), nav: { label: "Settings", icon: Settings, group: "Workspace" } },
];
