import { html } from "hono/html";
import { PLANTS, type Plant, pictureOf } from "../stock.js";
import type { Html } from "./layout.js";
import { type Language, ROOTS, WORDS } from "./words.js";

export function homePage(language: Language): Html {
  const { headline, intro, tries, plants } = WORDS[language];
  const buttons = tries.map(
    ([shows, question]) => html`<button data-ask="${question}"><small>${shows}</small>${question}</button>`,
  );
  return html`
    <section class="hero">
      <h1>${headline}</h1>
      <p>${intro}</p>
      <div class="tries">${buttons}</div>
    </section>
    <h2>${plants}</h2>
    <div class="plants">${PLANTS.map((plant) => tile(language, plant))}</div>`;
}

export function plantPage(language: Language, plant: Plant): Html {
  const { back, inStock, stay } = WORDS[language];
  const { name, care } = plant.text[language];
  return html`
    <article class="product" data-plant="${name}">
      <img src="${pictureOf(plant)}" alt="">
      <div>
        <a href="${ROOTS[language] || "/"}">← ${back}</a>
        <h1>${name}</h1>
        <p>${care}</p>
        <p><b>${priceOf(language, plant)}</b> ${inStock(plant.inStock)}</p>
        <p class="hint">${stay}</p>
      </div>
    </article>`;
}

export function mailboxPage(language: Language): Html {
  const { mailbox, mailboxIntro, noMail } = WORDS[language];
  return html`
    <h1>${mailbox}</h1>
    <p>${mailboxIntro}</p>
    <div id="mails" aria-live="polite"><p class="hint">${noMail}</p></div>`;
}

function tile(language: Language, plant: Plant): Html {
  const { name, care } = plant.text[language];
  return html`
    <a class="plant" id="${plant.sku}" href="${ROOTS[language]}/plants/${plant.sku}">
      <img src="${pictureOf(plant)}" alt="">
      <mark>${WORDS[language].found}</mark>
      <b>${name}</b><span>${priceOf(language, plant)}</span>
      <small>${care}</small>
    </a>`;
}

function priceOf(language: Language, { priceCents }: Plant): string {
  return (priceCents / 100).toLocaleString(language, { style: "currency", currency: "EUR" });
}
