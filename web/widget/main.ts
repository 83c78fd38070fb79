import { Connection } from "./connection.js";
import { type Identity, identity, renewSession, setPage, subjectOf } from "./context.js";
import { on } from "./host-events.js";
import { Outbox } from "./outbox.js";
import { Panel } from "./panel.js";
import { watchPages } from "./proactive.js";
import { post } from "./requests.js";

interface HostApi {
  identify(identity?: Identity | null): void;
  setPage: typeof setPage;
  on: typeof on;
  open(): void;
  close(): void;
  reset(): void;
}

type Ready = (splicebox: HostApi) => void;

const page = window as { splicebox?: HostApi; spliceboxReady?: Ready[] | { push(ready: Ready): void } };

function start(): void {
  const panel = new Panel();
  const connection = new Connection(panel);
  const outbox = new Outbox(panel, connection);
  /** Who the page last said is signed in. It outlasts a token that was refused. */
  let subject: string | undefined;

  /** A browser allows few connections to one server, so only a tab that is looked at holds one. */
  function connect(): void {
    if (document.hidden || document.readyState === "loading") connection.stop();
    else void connection.follow();
  }

  function restart(): void {
    // With the session forgotten, nobody can reach the conversation even if this is lost.
    post("reset", { token: undefined, page: undefined }, { keepalive: true }).catch(() => {});
    renewSession();
    beginAnew();
  }

  function beginAnew(): void {
    outbox.clear();
    connection.forget();
    connect();
  }

  function reset(): void {
    subject = identity.token = identity.userToken = undefined;
    restart();
  }

  function identify(given?: Identity | null): void {
    const { token, userToken } = given ?? {};
    if (subject && !token && !userToken) reset();
    const before = subject;
    subject = subjectOf(token) ?? (userToken || undefined);
    const isRenewed = token !== identity.token || subject !== before;
    Object.assign(identity, { token, userToken });
    if (before && before !== subject) outbox.clear();
    if ((before && before !== subject) || !connection.welcome?.conversation) connection.forget();
    if (isRenewed) connect();
  }

  const api: HostApi = { identify, setPage, on, reset, open: () => panel.open(), close: () => panel.close() };
  const waiting = Array.isArray(page.spliceboxReady) ? page.spliceboxReady : [];
  const push = (ready: Ready): void => queueMicrotask(() => ready(api));
  page.splicebox = api;
  page.spliceboxReady = { push };
  waiting.forEach(push);

  panel.restart.onclick = () => {
    restart();
    panel.open();
  };
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  // Another tab has signed out or begun again.
  addEventListener("storage", ({ key }) => key?.startsWith("splicebox.") && key.endsWith(".session") && beginAnew());
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", connect);
  else queueMicrotask(connect);
  watchPages(panel, connection);
}

// An element with the id `splicebox` would also be found under that name.
if (!page.splicebox?.identify) start();
