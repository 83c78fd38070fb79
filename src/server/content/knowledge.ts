import { pageOf, pageQuery, seenQuery } from "../../api/common.js";
import {
  newSourceSchema,
  searchResultSchema,
  searchSchema,
  sourceChangesSchema,
  sourceDetailSchema,
  sourceViewSchema,
  uploadQuery,
} from "../../api/knowledge.js";
import { searchKnowledge } from "../../workspace/knowledge/search.js";
import { addFile, addSource, deleteSource, editSource, readAgain } from "../../workspace/knowledge/sources.js";
import { listSources, sourceDetail } from "../../workspace/knowledge/stored-source.js";
import { readBytes } from "../http/body.js";
import { type Route, route } from "../http/route.js";

export const knowledgeRoutes: Route[] = [
  route({
    method: "GET",
    path: "/knowledge",
    summary: "List knowledge sources",
    needs: "workspace:read",
    query: pageQuery,
    reply: pageOf(sourceViewSchema),
    handle: ({ services: { store }, caller, query }) => listSources(store.db, caller.workspaceId, query),
  }),
  route({
    method: "POST",
    path: "/knowledge",
    summary: "Add a text, a site, a page or a sitemap, to be read in the background",
    needs: "agent:update",
    body: newSourceSchema,
    reply: sourceViewSchema,
    status: 202,
    handle: ({ services, caller, body }) => addSource(services, caller, body),
  }),
  route({
    method: "POST",
    path: "/knowledge/files",
    summary: "Add a file, whose bytes are the body",
    needs: "agent:update",
    query: uploadQuery,
    upload: true,
    reply: sourceViewSchema,
    status: 202,
    handle: async ({ services: { store, settings }, caller, query, http }) =>
      addFile(store, caller, query, await readBytes(http.env.incoming, settings.limits.upload_bytes)),
  }),
  route({
    method: "POST",
    path: "/knowledge/search",
    summary: "Find the passages that a message would get",
    needs: "workspace:read",
    body: searchSchema,
    reply: searchResultSchema,
    handle: ({ services, caller, body }) => searchKnowledge(services, caller.workspaceId, body.text),
  }),
  route({
    method: "GET",
    path: "/knowledge/:id",
    summary: "Get a source, with its progress and problems",
    needs: "workspace:read",
    reply: sourceDetailSchema,
    handle: ({ services: { store }, caller, params }) => sourceDetail(store, caller.workspaceId, params.id),
  }),
  route({
    method: "PATCH",
    path: "/knowledge/:id",
    summary: "Change a text, or how an address is read",
    needs: "agent:update",
    query: seenQuery,
    body: sourceChangesSchema,
    reply: sourceViewSchema,
    status: 202,
    handle: ({ services: { store }, caller, params, query, body }) =>
      editSource(store, caller, params.id, body, query.seen),
  }),
  route({
    method: "POST",
    path: "/knowledge/:id/read",
    summary: "Have a source read again",
    needs: "agent:update",
    reply: sourceViewSchema,
    status: 202,
    handle: ({ services: { store }, caller, params }) => readAgain(store, caller, params.id),
  }),
  route({
    method: "DELETE",
    path: "/knowledge/:id",
    summary: "Delete a source and its passages",
    needs: "agent:update",
    handle: ({ services: { store }, caller, params }) => deleteSource(store, caller, params.id),
  }),
];
