import { once } from "node:events";
import { createServer, IncomingMessage, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";

export interface Listening {
  http: Server;
  url: string;
  /** Takes no more connections, and resolves when those that are being answered have ended. */
  drain(): Promise<void>;
}

const ADVICE: Record<string, string> = {
  EADDRINUSE: "the port is taken. Stop what is using it, or choose another with --port",
  EACCES: "this user may not use that port. Choose one above 1023 with --port",
};

/** Some clients offer an upgrade to HTTP/2 with every request. Node would hand those to the `upgrade` listener too. */
class Incoming extends IncomingMessage {
  get upgrade(): boolean {
    return this.method === "CONNECT" || (this.method === "GET" && this.headers.upgrade?.toLowerCase() === "websocket");
  }

  set upgrade(_offered: boolean) {}
}

export async function listen(host: string, port: number): Promise<Listening> {
  // Longer than the minute for which proxies commonly keep an idle connection.
  const http = createServer({ keepAliveTimeout: 65_000, IncomingMessage: Incoming });
  const sockets = new Set<Socket>();
  http.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
  await once(http.listen({ host, port, backlog: 4096 }), "listening").catch(({ code = "" }: NodeJS.ErrnoException) => {
    const advice = ADVICE[code] ?? `that is no address of this machine (${code}). Check --host`;
    throw new Error(`Cannot listen on ${host}:${port}: ${advice}.`, { cause: code });
  });

  // Node leaves open a connection that falls idle later, and one that a browser opened ahead of need.
  function closeIdle(): void {
    http.closeIdleConnections();
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  return {
    http,
    url: urlOf(http.address() as AddressInfo),
    async drain(): Promise<void> {
      const closer = setInterval(closeIdle, 20);
      await new Promise((closed) => http.close(closed));
      clearInterval(closer);
    },
  };
}

function urlOf({ address, family, port }: AddressInfo): string {
  const host = address === "0.0.0.0" || address === "::" ? "localhost" : family === "IPv6" ? `[${address}]` : address;
  return `http://${host}:${port}`;
}
