import { Connection } from "./connection.js";
import { type Identity, identity, renewSession, setPage, subjectOf } from "./context.js";
import { on } from "./host-events.js";
import { randomHex, recall, remember } from "./memory.js";
import { Outbox } from "./outbox.js";
import { Panel } from "./panel.js";
import { watchPages } from "./proactive.js";
import { post } from "./requests.js";

interface HostApi {
  identify(identity?: Identity | null): void;
  setPage: typeof setPage;
  on: typeof on;
  open(): void;
  ask(text: string): void;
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
  /** Shared by the tabs of one sign-in, and gone from storage when any of them signs out. */
  let signIn = "";

  function noticeSignOut(): void {
    if (!subject || signIn === recall("localStorage", "signed-in")) return;
    subject = identity.token = identity.userToken = undefined;
    outbox.clear();
    connection.forget();
  }

  /** A browser allows few connections to one server, so only a tab that is looked at holds one. */
  function connect(): void {
    noticeSignOut();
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
    remember("localStorage", "signed-in", "");
    restart();
  }

  function identify(given?: Identity | null): void {
    const { token, userToken } = given ?? {};
    noticeSignOut();
    // A page that is loaded after a sign-out has no subject of its own to lose.
    if (given === null ? recall("localStorage", "signed-in") : subject && !token && !userToken) reset();
    const before = subject;
    subject = subjectOf(token) ?? (userToken || undefined);
    if (subject) signIn = recall("localStorage", "signed-in") || remember("localStorage", "signed-in", randomHex(8));
    const isRenewed = token !== identity.token || subject !== before;
    Object.assign(identity, { token, userToken });
    if (before && before !== subject) outbox.clear();
    if ((before && before !== subject) || !connection.welcome?.conversation) connection.forget();
    if (isRenewed) connect();
  }

  function ask(text: string): void {
    panel.open();
    if (text.trim()) panel.composer.onSend?.(text.trim());
  }

  const api: HostApi = { identify, setPage, on, reset, ask, open: () => panel.open(), close: () => panel.close() };
  const waiting = Array.isArray(page.spliceboxReady) ? page.spliceboxReady : [];
  const push = (ready: Ready): void => queueMicrotask(() => ready(api));
  page.splicebox = api;
  page.spliceboxReady = { push };
  waiting.forEach(push);

  panel.restart.onclick = panel.signOut.onclick = () => {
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
