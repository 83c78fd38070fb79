import { expect, test } from "vitest";
import { eventually, gate, LOOK_UP, openShop } from "../conversations/shop.js";
import { startProcess } from "../support/processes.js";
import { connectVoice, PUBLIC_URL } from "./voice-twilio.js";

async function duringALookup() {
  const slow = gate();
  const server = await startProcess("sqlite", { args: ["--public-url", PUBLIC_URL] });
  await openShop(server, slow.pass);
  const channel = await connectVoice(server);
  const call = await channel.ring();
  call.say(LOOK_UP);
  await slow.reached;
  return { server, channel, call, finish: slow.open };
}

test("on SIGTERM the running turn is spoken, the call is handed back to Twilio, and the exit is clean", async () => {
  const { server, call, finish } = await duringALookup();
  const exited = server.kill("SIGTERM");
  await call.next("One moment");
  finish();
  await call.next("shipped");
  await eventually(() => {
    call.speaking("off");
    expect(call.ending).toMatch(/reconnect/);
  });
  expect(await exited).toBe(0);
});

test("after kill -9 the call is connected again, and its question is answered once", async () => {
  const { server, channel, call, finish } = await duringALookup();
  await server.restart();
  finish();
  await call.afterSocket();
  await call.next("shipped");
  call.say("Thanks");
  await call.next("welcome");
  expect(call.said.match(/shipped/g)).toHaveLength(1);
  expect(await channel.conversations()).toHaveLength(1);
});
