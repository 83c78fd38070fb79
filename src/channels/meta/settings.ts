import type { Adapter, Refusal } from "../adapter.js";

export interface MetaSettings {
  app_secret: string;
  verify_token: string;
  access_token: string;
  api_url: string;
}

export const WINDOW_MS = 24 * 3_600_000;

/** What WhatsApp and Instagram have in common. */
export const META: Pick<Adapter<MetaSettings>, "secrets" | "check" | "gatherMs"> = {
  secrets: { app_secret: {}, verify_token: {}, access_token: { goesTo: ({ api_url }) => new URL(api_url).origin } },
  check({ settings, transport }): Refusal[] {
    const message = transport.policy.refuseUrl(new URL(settings.api_url));
    return message ? [{ path: "api_url", message }] : [];
  },
  gatherMs: 2000,
};
