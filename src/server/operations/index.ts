import type { Feature } from "../http/route.js";

export const operations: Feature = {
  routes: [],
  mount(app): void {
    app.get("/healthz", (http) => http.text("ok"));
  },
};
