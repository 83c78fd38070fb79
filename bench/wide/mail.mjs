import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SECRET } from "../harness/shop.mjs";
import { send } from "./client.mjs";

/** It is marked as automatic, so nothing answers it. */
function mailOf(number, bytes) {
  const file = randomBytes(bytes * 0.72).toString("base64");
  return Buffer.from(
    [
      `From: ada@example.com\r\nMessage-ID: <${number}@example.com>\r\nAuto-Submitted: auto-generated`,
      'Subject: Photos\r\nContent-Type: multipart/mixed; boundary="part"\r\n',
      "--part\r\nContent-Type: text/plain\r\n\r\nThe lamp came broken.",
      '--part\r\nContent-Type: image/jpeg; name="lamp.jpg"\r\nContent-Transfer-Encoding: base64\r\n',
      file.replace(/.{76}/g, "$&\r\n"),
      "--part--",
    ].join("\r\n"),
  );
}

export async function measure({ size, apiUrl, timer, openShop }) {
  const { server, api } = await openShop({ tools: 1 });
  const { hostname, port } = new URL(apiUrl);
  const settings = { address: "help@shop.example", smtp_host: hostname, smtp_port: +port, webhook_secret: SECRET };
  const { webhook_url } = await api("PUT", "/channels/email", settings);
  async function receive(mail, count) {
    const headers = { authorization: `Bearer ${SECRET}`, "content-type": "message/rfc822" };
    await (await send("POST", webhook_url, headers, mail)).body.dump();
    const inInbox = async () => (await api("GET", "/conversations")).data.filter((one) => one.last_message).length;
    while ((await inInbox()) < count) await sleep(25);
  }
  await receive(mailOf(0, 1000), 1);
  const mail = mailOf(1, size.mailBytes);
  await timer("Email", server.meter)("A mail with a file, until it is in the inbox", 1, () => receive(mail, 2));
}
