import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  type KeyObject,
  randomBytes,
} from "node:crypto";
import type { Tables } from "./tables/index.js";

/** A table that keeps something encrypted has a column named `sealed` and a key named `id`. Key rotation finds it by them. */
export type SealedTable = { [Name in keyof Tables]: "sealed" extends keyof Tables[Name] ? Name : never }[keyof Tables];

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** AES-256-GCM. A value opens only in the row that it was sealed for. */
export class Vault {
  readonly #key: KeyObject;
  readonly #digestKey: string;

  constructor(hex: string, digestKey: string = hex) {
    this.#digestKey = digestKey;
    this.#key = createSecretKey(Buffer.from(hex, "hex"));
  }

  seal(table: SealedTable, id: string, text: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#key, iv).setAAD(Buffer.from(`${table}/${id}`));
    return `v1.${Buffer.concat([iv, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString("base64url")}`;
  }

  /** Throws for another key, another row, or a value that was changed. */
  open(table: SealedTable, id: string, sealed: string): string {
    const bytes = Buffer.from(sealed.slice("v1.".length), "base64url");
    const decipher = createDecipheriv("aes-256-gcm", this.#key, bytes.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(`${table}/${id}`)).setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  }

  /** A digest that needs the key, for values too short to be safe under a plain hash. It outlasts a rotation. */
  digest(purpose: string, text: string): string {
    return createHmac("sha256", this.#digestKey).update(`${purpose}\n${text}`).digest("hex");
  }
}
