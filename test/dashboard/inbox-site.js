import { openSite } from "../widget/site.js";
import { startDashboard } from "./dashboard.js";

export const MARKUP = '<img src=x onerror="window.hacked=1"><b>bold</b>';

/** The widget's shop, with its owner signed in to the dashboard. */
export async function openShop() {
  let page;
  const site = await openSite(async (options) => {
    const started = await startDashboard(options);
    page = started.page;
    return started.server;
  });
  return {
    site,
    page,
    /** Holds a conversation over the API, and gives its id and its last reply. */
    async converse(start, ...texts) {
      const { id } = await site.save("POST", "/conversations", start);
      let reply;
      for (const text of texts) reply = await site.save("POST", `/conversations/${id}/messages`, { text });
      return { id, reply };
    },
  };
}

export async function downloadedBy(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  const chunks = await (await file.createReadStream()).toArray();
  return { name: file.suggestedFilename(), text: Buffer.concat(chunks).toString() };
}
