import { html } from "hono/html";
import { CUSTOMERS, type Customer } from "../stock.js";
import { type Language, ROOTS, WORDS } from "./words.js";

export type Html = ReturnType<typeof html>;

export interface Frame {
  language: Language;
  /** Without the language's root. */
  path: string;
  /** With the token by which the shop vouches for them. */
  customer?: Customer & { token: string };
  widget: { script: string; agent: string };
}

export function layout(frame: Frame, content: Html): Html {
  const { language, path, customer, widget } = frame;
  const words = WORDS[language];
  const other = language === "en" ? "de" : "en";
  return html`<!doctype html>
<html lang="${language}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Fern &amp; Frond</title>
  <link rel="icon" href="/static/art/leaf.svg">
  <link rel="stylesheet" href="/static/storefront.css">
  <script type="module" src="/static/storefront.js"></script>
  <script async src="${widget.script}" data-agent="${widget.agent}" data-language="${language}"></script>
</head>
<body data-token="${customer?.token}">
  <header>
    <a class="brand" href="${ROOTS[language] || "/"}"><img src="/static/art/leaf.svg" alt="">Fern &amp; Frond</a>
    <nav>
      <a href="${ROOTS[language]}/mailbox" target="mailbox">${words.mailbox}</a>
      <a href="/dashboard" target="dashboard">${words.dashboard}</a>
      <a href="${ROOTS[other] + path || "/"}" lang="${other}">${words.otherLanguage}</a>
    </nav>
    <form class="account" method="post">${account(frame)}</form>
  </header>
  <main>${content}</main>
  <footer>${words.footer}</footer>
  <aside id="new-mail" aria-live="polite" aria-label="${words.mailbox}"></aside>
</body>
</html>`;
}

function account({ language, customer }: Frame): Html {
  const { signInAs, signedInAs, signOut } = WORDS[language];
  if (customer) return html`<span>${signedInAs} <b>${customer.name}</b></span><button>${signOut}</button>`;
  const buttons = CUSTOMERS.map(({ sub, name }) => html`<button name="customer" value="${sub}">${name}</button>`);
  return html`<span>${signInAs}</span>${buttons}`;
}
