import type { ToolView } from "../api/tools.js";
import { secretPlaceholder } from "../import/names.js";
import { type Credential, credentialPlaces } from "../tool/credential-places.js";

/**
 * What a folder writes for each credential that the server holds inside a tool: a secret named after its place. Left
 * unset, it is pushed as a blank, which keeps the stored one.
 */
export function standInsFor(tool: ToolView): { secret: string; credential: Credential }[] {
  return credentialPlaces(tool)
    .filter((place) => tool.stored_secrets.includes(place.join(".")))
    .map((place) => {
      const secret = [tool.name, ...place].join("_").replace(/\W/g, "_").toUpperCase();
      return { secret, credential: [place, secretPlaceholder(secret)] };
    });
}
