import type { Migration } from "./columns.js";

export const content: Migration = async () => {};
