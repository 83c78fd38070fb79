import { hash, randomBytes } from "node:crypto";

/** A credential that is shown once. Only its hash is stored. */
export function newToken(prefix: string): { token: string; hash: string } {
  const token = `${prefix}_${randomBytes(32).toString("base64url")}`;
  return { token, hash: hashToken(token) };
}

/** A fast hash is enough: 256 random bits cannot be guessed. */
export function hashToken(token: string): string {
  return hash("sha256", token);
}
