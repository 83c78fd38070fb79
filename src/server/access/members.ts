import { pageOf, pageQuery } from "../../api/common.js";
import {
  createdInvitationSchema,
  invitationSchema,
  memberChangeSchema,
  memberSchema,
  newInvitationSchema,
} from "../../api/members.js";
import { invite, listInvitations, withdrawInvitation } from "../../workspace/team/members/invitations.js";
import { changeMember, listMembers, removeMember } from "../../workspace/team/members/members.js";
import { confirmAccess } from "../../workspace/team/suspension.js";
import { type Route, route } from "../http/route.js";

export const memberRoutes: Route[] = [
  route({
    method: "GET",
    path: "/members",
    summary: "List members",
    needs: "workspace:read",
    query: pageQuery,
    reply: pageOf(memberSchema),
    handle: ({ services, caller, query }) => listMembers(services.store.db, caller.workspaceId, query),
  }),
  route({
    method: "PATCH",
    path: "/members/:id",
    summary: "Change a member's role, or whether they may act as a visitor",
    needs: "workspace:manage",
    body: memberChangeSchema,
    reply: memberSchema,
    handle: ({ services, caller, params, body }) => changeMember(services.store, caller, params.id, body),
  }),
  route({
    method: "POST",
    path: "/members/:id/confirm",
    summary: "Confirm a member that a restore has suspended",
    needs: "workspace:manage",
    handle: ({ services, caller, params }) => confirmAccess(services.store, caller, "member", params.id),
  }),
  route({
    method: "DELETE",
    path: "/members/:id",
    summary: "Remove a member, with their keys and open invitations",
    needs: "workspace:manage",
    handle: ({ services, caller, params }) => removeMember(services.store, caller, params.id),
  }),
  route({
    method: "GET",
    path: "/invitations",
    summary: "List open invitations",
    needs: "workspace:manage",
    query: pageQuery,
    reply: pageOf(invitationSchema),
    handle: ({ services, caller, query }) => listInvitations(services.store, caller.workspaceId, query),
  }),
  route({
    method: "POST",
    path: "/invitations",
    summary: "Make an invitation link, good once within seven days",
    needs: "workspace:manage",
    body: newInvitationSchema,
    reply: createdInvitationSchema,
    status: 201,
    handle: ({ services, caller, body }) => invite(services.store, caller, body, services.settings.publicUrl),
  }),
  route({
    method: "DELETE",
    path: "/invitations/:id",
    summary: "Withdraw an invitation",
    needs: "workspace:manage",
    handle: ({ services, caller, params }) => withdrawInvitation(services.store, caller, params.id),
  }),
];
