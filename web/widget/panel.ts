import type { Message } from "../../src/api/messages.js";
import type { Look } from "../../src/api/widget.js";
import { element } from "../card/element.js";
import { renderMarkdown } from "../card/markdown.js";
import { paint } from "./colour.js";
import { Composer } from "./composer.js";
import { chosenLanguage, language, strings } from "./embed.js";
import { emit } from "./host-events.js";
import { icon, iconButton } from "./icons.js";
import { recall, remember } from "./memory.js";
import { Transcript } from "./transcript.js";
import { VerifyForm } from "./verify-form.js";
import css from "./widget.css";

/** As in `widget.css`. There the panel covers the page, so it never opens by itself. */
const phone = matchMedia("(max-width: 480px), (max-height: 480px)");
const RIGHT_TO_LEFT = /^(?:ar|he|fa|ur|ps|yi|dv|ckb)\b/i;

/** All that the visitor sees: the launcher, and the panel that it opens. */
export class Panel {
  readonly composer = new Composer();
  readonly form = new VerifyForm(this.composer.box);
  readonly transcript = new Transcript(this.form.element);
  readonly restart = iconButton("restart", strings.restart, "tool");
  readonly signOut = element("button", { class: "quiet" }, strings.notYou);
  readonly status = element("div", { class: "status", role: "status" }, strings.subtitle);
  readonly #address = element("bdi");
  readonly #signedIn = element(
    "div",
    { class: "signed-in", hidden: "" },
    element("span", {}, `${strings.signedIn} `, this.#address),
    this.signOut,
  );
  readonly #title = element("div", { class: "title", id: "title", dir: "auto" });
  readonly #dialog = element("dialog", { "aria-labelledby": "title" });
  readonly #badge = element("span", { class: "badge" });
  readonly #launcher = element("button", { class: "launcher" }, icon("chat"), icon("down"), this.#badge);
  readonly #teaser = element("button", { class: "teaser", dir: "auto", hidden: "" });
  readonly #frame = element("div", {
    lang: language,
    dir: RIGHT_TO_LEFT.test(chosenLanguage ?? "") ? "rtl" : undefined,
  });
  readonly #host = document.createElement("splicebox-widget");
  #unread = 0;
  #latest = "";
  #opensWhenShown = false;

  constructor() {
    const close = iconButton("close", strings.close, "tool");
    const names = element("div", { class: "names" }, this.#title, this.status);
    const head = element(
      "div",
      { class: "head" },
      element("div", { class: "avatar" }, icon("chat")),
      names,
      this.restart,
      close,
    );
    this.#dialog.append(head, this.#signedIn, this.transcript.element, this.composer.element);
    this.#frame.append(element("div", { "aria-live": "polite" }, this.#teaser), this.#launcher, this.#dialog);
    // A constructed sheet needs no permission from the page's Content Security Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const root = this.#host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);

    this.#launcher.onclick = () => (this.#dialog.open ? this.close() : this.open());
    this.#teaser.onclick = () => this.open();
    close.onclick = () => this.close();
    this.#dialog.onclose = () => this.#reflect();
    this.#frame.onkeydown = (event) => void (event.key === "Escape" && !event.isComposing && this.close());
    // The page cannot see that a field has the focus, and would take what is typed for its own shortcuts.
    for (const type of ["keydown", "keyup", "keypress"])
      root.addEventListener(type, (event) => event.stopPropagation());
  }

  /** Nothing shows until the server has said that this site may show it, and how. */
  show({ color, name, greeting, position }: Look): void {
    paint(this.#frame, color);
    this.#frame.className = `frame ${position}`;
    this.#title.textContent = name ?? strings.title;
    this.transcript.greet(greeting || strings.greeting);
    if (this.#host.isConnected) return;
    document.body.append(this.#host);
    if (this.#opensWhenShown) this.open();
    else if (recall("sessionStorage", "open")) this.offer();
    this.#reflect();
  }

  /** Shows the address that an email code has proven, with a way to sign out. */
  showSignedIn(address: string | null): void {
    this.#address.textContent = address;
    this.#signedIn.hidden = !address;
  }

  open(): void {
    this.#opensWhenShown = !this.#host.isConnected;
    if (this.#opensWhenShown) return;
    if (!this.#dialog.open) this.#dialog[phone.matches ? "showModal" : "show"]();
    this.composer.box.focus();
    this.#reflect();
  }

  /** Opens without taking the focus from what the visitor is doing. */
  offer(): void {
    if (!phone.matches) this.#dialog.open = true;
    this.#reflect();
  }

  close(): void {
    const hadFocus = this.#dialog.matches(":focus-within");
    this.#opensWhenShown = false;
    this.#dialog.close();
    if (hadFocus) this.#launcher.focus();
    this.#reflect();
  }

  notice({ role, text, created_at }: Message): void {
    if (role === "user" || created_at <= (recall("localStorage", "read") ?? "")) return;
    this.#latest = created_at;
    this.#unread++;
    const blocks = [...renderMarkdown(text).children].map(({ textContent }) => textContent);
    this.#teaser.replaceChildren(element("span", {}, blocks.join(" ") || strings.unread));
    this.#reflect();
  }

  /** Leaves nothing of the stored conversation on show. */
  clearConversation(): void {
    this.transcript.clearStored();
    this.form.forget();
    this.showSignedIn(null);
    this.#teaser.replaceChildren();
    this.#unread = 0;
    this.#reflect();
  }

  #reflect(): void {
    const { open } = this.#dialog;
    const was = this.#launcher.getAttribute("aria-expanded") === "true";
    if (open && this.#unread > 0) remember("localStorage", "read", this.#latest);
    if (open) this.#unread = 0;
    const news = this.#unread > 0 ? `. ${strings.unread}: ${this.#unread}` : "";
    this.#launcher.setAttribute("aria-expanded", String(open));
    this.#launcher.setAttribute("aria-label", open ? strings.close : strings.open + news);
    this.#badge.textContent = news && String(this.#unread);
    this.#teaser.hidden = !news;
    if (open === was) return;
    remember("sessionStorage", "open", open ? "yes" : "");
    emit(open ? "widget.open" : "widget.close");
  }
}
