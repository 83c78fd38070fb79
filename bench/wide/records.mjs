import assert from "node:assert/strict";
import { join } from "node:path";
import { send } from "./client.mjs";
import { lookup } from "./inputs.mjs";
import { CONVERSATIONS_OF_A_VISITOR, multiply } from "./seed.mjs";
import { withSite } from "./site.mjs";

const NO_MATCH = ["status=taken", "flagged=true", "channel=voice", "origin=playground"];
const NO_CALL = ["status=418", "outcome=failed", "code=timeout", "conversation=none"];

export async function measure({ size, site, timer, openShop, postgres }) {
  const shop = await openShop({ tools: 1 });
  const { api, start, say } = shop;
  await say(await start(), lookup(0));
  await shop.server.stop();
  await multiply(site, size);
  shop.server = await site.serve();
  await say(await start(), lookup(0));
  const [http, cli] = [timer("HTTP API", shop.server.meter), timer("CLI")];
  const lists = async (path, isEmpty = false) => assert.equal((await api("GET", path)).data.length === 0, isEmpty);

  await http("A new conversation and its turn, among all the others", 15, async (n) => say(await start(), lookup(n)));
  await http("A page of the inbox", 9, () => lists("/conversations"));
  await http("The inbox, with a filter that nothing matches", 8, (n) =>
    lists(`/conversations?${NO_MATCH[n % 4]}`, true),
  );
  await http("A page of the audit log", 9, () => lists("/audit"));
  await http("The audit log, with a filter that nothing matches", 8, (n) =>
    lists(`/audit?tool=get_order&${NO_CALL[n % 4]}`, true),
  );
  await http("Exporting the audit log", 1, async () => {
    const { body } = await send("GET", `${shop.server.url}/api/v1/audit/export`, {
      authorization: `Bearer ${shop.key}`,
    });
    let lines = 0;
    for await (const chunk of body) lines += String(chunk).split("\n").length - 1;
    assert.ok(lines > size.auditRows);
  });
  await http(`Exporting a visitor with ${CONVERSATIONS_OF_A_VISITOR} conversations`, 9, (n) =>
    lists(`/visitors/visitor${n}/export`),
  );
  await http("Erasing such a visitor", 9, (n) => api("DELETE", `/visitors/visitor${n}`));
  const byAddress = async (method, n) => {
    const { conversations } = await api(method, `/visitors/Visitor${n + 100}@example.com`);
    assert.equal(conversations, CONVERSATIONS_OF_A_VISITOR);
  };
  await http("Finding a visitor by address", 9, (n) => byAddress("GET", n));
  await http("Erasing by address", 9, (n) => byAddress("DELETE", n));

  const file = join(site.folder, "backup.jsonl.gz");
  await cli("`backup`", 1, () => site.cli(["backup", file]));
  const { SPLICEBOX_SECRET_KEY } = site.env;
  await withSite(postgres, (empty) =>
    cli("`restore`", 1, () => empty.cli(["restore", file], { SPLICEBOX_SECRET_KEY })),
  );
}
