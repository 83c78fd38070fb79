import type { Migration } from "./columns.js";

export const conversations: Migration = async () => {};
