import { z } from "zod";
import {
  invitationPreviewSchema,
  joinSchema,
  linkSchema,
  setupSchema,
  signedInSchema,
  signInSchema,
} from "../../api/members.js";
import { signIn } from "../../workspace/team/accounts/sessions.js";
import { needsSetup, setUp } from "../../workspace/team/accounts/setup.js";
import { join, previewInvitation } from "../../workspace/team/members/join.js";
import { clientAddress } from "../http/client-address.js";
import { type Route, route } from "../http/route.js";
import { requireSameOrigin } from "../http/same-origin.js";
import { dropSession, keepSession, signedInAccount } from "../http/session-cookie.js";

const routes: Route[] = [
  route({
    method: "GET",
    path: "/setup",
    summary: "Ask whether the first account is still to be made",
    needs: "open",
    reply: z.object({ needed: z.boolean() }),
    handle: async ({ services }) => ({ needed: await needsSetup(services.store.db) }),
  }),
  route({
    method: "POST",
    path: "/setup",
    summary: "Make the first account with the setup link, and sign in",
    needs: "open",
    body: setupSchema,
    reply: signedInSchema,
    status: 201,
    handle: async ({ services, http, body }) => keepSession(services, http, await setUp(services, body)),
  }),
  route({
    method: "POST",
    path: "/session",
    summary: "Sign in",
    needs: "open",
    body: signInSchema,
    reply: signedInSchema,
    status: 201,
    handle: async ({ services, http, body }) =>
      keepSession(services, http, await signIn(services, body, clientAddress(services, http))),
  }),
  route({
    method: "DELETE",
    path: "/session",
    summary: "Sign out",
    needs: "open",
    handle: ({ services, http }) => dropSession(services, http),
  }),
  route({
    method: "POST",
    path: "/join/preview",
    summary: "See what an invitation offers",
    needs: "open",
    body: linkSchema,
    reply: invitationPreviewSchema,
    handle: async ({ services, http, body }) =>
      previewInvitation(services.store, body.token, await signedInAccount(services, http)),
  }),
  route({
    method: "POST",
    path: "/join",
    summary: "Accept an invitation, and sign in",
    needs: "open",
    body: joinSchema,
    reply: signedInSchema,
    status: 201,
    handle: async ({ services, http, body }) => {
      const joiner = { signedIn: await signedInAccount(services, http), address: clientAddress(services, http) };
      return keepSession(services, http, await join(services, body, joiner));
    },
  }),
];

/** Another site must not sign a browser in to an account of its choosing, or out. */
export const signInRoutes: Route[] = routes.map((open) => ({
  ...open,
  handle: (request) => {
    requireSameOrigin(request.services, request.http);
    return open.handle(request);
  },
}));
