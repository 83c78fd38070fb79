import { z } from "zod";
import { label } from "./common.js";

/** A name that can stand in a route's path. */
export const pathName = label.refine((name) => !/^\.+$/.test(name), "Use more than dots.");

export const webAddress = z
  .url({ protocol: /^https?$/, error: "Write a whole https:// address." })
  .max(2000)
  .overwrite((text) => URL.parse(text)?.href ?? text);
