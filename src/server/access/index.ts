import type { Feature } from "../http/route.js";
import { keyRoutes } from "./keys.js";
import { meRoutes } from "./me.js";
import { memberRoutes } from "./members.js";
import { signInRoutes } from "./sign-in.js";
import { workspaceRoutes } from "./workspaces.js";

export const access: Feature = {
  routes: [...signInRoutes, ...meRoutes, ...workspaceRoutes, ...memberRoutes, ...keyRoutes],
};
