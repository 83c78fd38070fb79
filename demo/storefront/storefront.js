// The storefront's side of the widget's host API, and its mailbox.
const { token } = document.body.dataset;
const plant = document.querySelector("[data-plant]")?.dataset.plant;

window.spliceboxReady ??= [];
window.spliceboxReady.push((splicebox) => {
  splicebox.identify(token ? { token } : null);
  if (plant) splicebox.setPage({ values: { plant } });
  splicebox.on("plants_found", highlight);
  for (const button of document.querySelectorAll("[data-ask]")) {
    button.onclick = () => splicebox.ask(button.dataset.ask);
  }
});

function highlight(plants) {
  const found = new Set(plants.map(({ sku }) => sku));
  for (const tile of document.querySelectorAll(".plant")) tile.classList.toggle("found", found.has(tile.id));
  document.querySelector(".found")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function drawMail({ to, subject, text }) {
  const [, code, rest] = /^\s*(\d+(?=\s*\n))?(.*)/s.exec(text);
  const body = [...(code ? [element("strong", code)] : []), element("p", rest.trim())];
  const mail = element("article", element("small", `✉ ${to}`), element("b", subject), ...body);
  mail.className = "mail";
  return mail;
}

const MAIL_SHOWN_MS = 60_000;
const list = document.querySelector("#mails");
const notice = document.querySelector("#new-mail");
let newest;

/** The mailbox page lists all mail. Any other page shows a mail that arrives while it is open. */
async function fetchMail() {
  const mails = await (await fetch("/mails")).json();
  const isFirstLook = newest === undefined;
  const isNew = mails.length > 0 && mails[0].id !== newest;
  newest = mails[0]?.id ?? 0;
  if (isNew && list) list.replaceChildren(...mails.map(drawMail));
  else if (isNew && !isFirstLook) {
    const shown = drawMail(mails[0]);
    notice.replaceChildren(shown);
    setTimeout(() => shown.remove(), MAIL_SHOWN_MS);
  }
  setTimeout(fetchMail, 1000);
}

fetchMail();
