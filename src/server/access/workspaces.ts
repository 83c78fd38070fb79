import { pageOf } from "../../api/common.js";
import { membershipSchema } from "../../api/members.js";
import { workspaceChangeSchema, workspaceNameSchema, workspaceViewSchema } from "../../api/workspace.js";
import { deleteWorkspace } from "../../workspace/maintenance/delete-workspace.js";
import { readWorkspace } from "../../workspace/settings/workspace.js";
import { describeCaller } from "../../workspace/team/members/me.js";
import { addWorkspace, changeSettings, showWorkspace } from "../../workspace/team/members/workspaces.js";
import { type Route, route } from "../http/route.js";

export const workspaceRoutes: Route[] = [
  route({
    method: "GET",
    path: "/workspaces",
    summary: "List the workspaces that the caller is in",
    needs: "workspace:read",
    reply: pageOf(membershipSchema),
    handle: async ({ services, caller }) => ({ data: (await describeCaller(services, caller)).workspaces, next: null }),
  }),
  route({
    method: "POST",
    path: "/workspaces",
    summary: "Create a workspace on the same plan as this one (signed-in members only)",
    needs: "workspace:manage",
    body: workspaceNameSchema,
    reply: workspaceViewSchema,
    status: 201,
    handle: ({ services, caller, body }) => addWorkspace(services, caller, body.name),
  }),
  route({
    method: "GET",
    path: "/workspace",
    summary: "Get the workspace's settings and plan",
    needs: "workspace:read",
    reply: workspaceViewSchema,
    handle: async ({ services, caller }) => showWorkspace(await readWorkspace(services.store.db, caller.workspaceId)),
  }),
  route({
    method: "PATCH",
    path: "/workspace",
    summary: "Change some of the workspace's settings",
    needs: "workspace:manage",
    body: workspaceChangeSchema,
    reply: workspaceViewSchema,
    handle: ({ services, caller, body }) => changeSettings(services.store, caller, body),
  }),
  route({
    method: "DELETE",
    path: "/workspace",
    summary: "Delete the workspace and all that is in it, confirmed by its name",
    needs: "workspace:manage",
    query: workspaceNameSchema,
    handle: ({ services, caller, query }) => deleteWorkspace(services, caller, query.name),
  }),
];
