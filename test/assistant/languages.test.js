import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { detectLanguage } from "../../src/assistant/phrases/detect-language.js";
import { CATALOGUES } from "../../src/assistant/phrases/index.js";
import { plainAnswer } from "../../src/assistant/phrases/plain-answer.js";
import { openShop, recalling, track } from "./shop.js";

describe("a plain answer", () => {
  test.each([...CATALOGUES])("is understood in %s, in every listed form", (language, { phrases, answers }) => {
    const [courtesy] = answers.fillers.split(",");
    for (const kind of ["yes", "no"]) {
      for (const answer of [phrases[kind], ...answers[kind].split(",")]) {
        expect([answer, plainAnswer(` ${answer.toUpperCase()}, ${courtesy}! `, language)]).toEqual([answer, kind]);
      }
    }
  });

  test.each([
    "yes?",
    "yes but Tuesday",
    "yes no",
    "no, go ahead",
    "please",
    "thanks",
    "yesterday",
    "yes 👎",
    "ok 2",
    "ja, aber morgen",
    "так, але завтра",
    "not ok",
    "",
  ])("is not %j", (text) => expect(plainAnswer(text, "en")).toBeUndefined());

  test("is never a yes with anything else in it", () => {
    const extra = fc.stringMatching(/^[0-9qxz]{1,8}$/);
    fc.assert(
      fc.property(
        extra,
        (word) => plainAnswer(`yes ${word}`, "en") === undefined && plainAnswer(`${word}, yes`, "en") === undefined,
      ),
    );
  });
});

describe("detection", () => {
  test.each([
    ["Wo ist meine Bestellung?", "de"],
    ["Verkaufen Sie Kartons?", "de"],
    ["¿Dónde está mi paquete PCL-7001?", "es"],
    ["Quiero cancelar el pedido", "es"],
    ["Où est mon colis ?", "fr"],
    ["Onde está a minha encomenda?", "pt"],
    ["Де моє замовлення?", "uk"],
    ["मेरा पार्सल कहाँ है?", "hi"],
    ["Hola", "es"],
    ["Привіт", "uk"],
    ["Waar is mijn bestelling gebleven?", "nl"],
    ["Gdzie jest moje zamówienie?", "pl"],
    ["Где мой заказ?", "ru"],
    ["注文はどこですか", "ja"],
  ])("reads a first message %j as %s", async (text, language) => {
    expect(await detectLanguage(text, undefined, ["en", "de"])).toBe(language);
  });

  test.each([
    "Track parcel PCL-7001",
    "Monstera deliciosa variegata",
    "a hat",
    "Ship to Los Angeles",
    "die cast models",
    "Do you sell crème de la crème boxes?",
    "Café Olé mugs",
  ])("leaves %j in English", async (text) =>
    expect((await detectLanguage(text, undefined, ["en"])) ?? "en").toBe("en"),
  );

  test.each([
    "ok",
    "yes please",
    "PCL-7001",
    "ada@example.com",
    "thank you",
    "Monstera deliciosa variegata",
    "Big Red Box Deluxe",
    "👍",
  ])("does not leave German for %j", async (text) =>
    expect((await detectLanguage(text, "de", ["en"])) ?? "de").toBe("de"),
  );

  test.each([
    ["Статус замовлення 4444", undefined, ["en"], "uk"],
    ["Скасуйте оренду", undefined, ["en", "uk"], "uk"],
    ["Скасуйте оренду на завтра", "uk", ["en"], "uk"],
    ["Вы можете отменить аренду?", undefined, ["en", "uk"], "ru"],
  ])("tells Ukrainian from Russian in %j", async (text, known, workspace, language) => {
    expect((await detectLanguage(text, known, workspace)) ?? known).toBe(language);
  });

  test("follows a visitor who really changes language", async () => {
    expect(await detectLanguage("Sorry, can you say that in English?", "de", ["en"])).toBe("en");
  });
});

test("a conversation keeps its language through short answers", async () => {
  const shop = await openShop({ script: [recalling("PCL-7001"), { status: 400 }] });
  const asked = await shop.reply({ text: "Bitte rufen Sie mein Paket PCL-7001 zurück" });
  expect(asked.text).toMatch(/^Bitte bestätigen Sie/);
  expect((await shop.reply({ text: "ok", history: asked.history })).text).toBe("Erledigt: Recall parcel.");
});

test("the detected language reaches the tool, and a stated one overrules it", async () => {
  const tools = [{ ...track, language_param: "lang", languages: ["en", "de", "fr"] }];
  const script = ({ messages }) =>
    messages.at(-1).role === "tool"
      ? { text: "Ok." }
      : { tool: track.name, arguments: { parcel_id: "PCL-7001", lang: "xx" } };
  const shop = await openShop({ tools, script, toolbox: { languages: ["en", "de", "fr"] } });
  for (const context of [{}, { language: "fr-CA" }]) await shop.reply({ text: "Wo ist mein Paket PCL-7001?", context });
  expect(shop.urls()).toEqual(["/parcels/PCL-7001?lang=de", "/parcels/PCL-7001?lang=fr"]);
});

test("a language with no catalogue gets the workspace's phrases", async () => {
  const shop = await openShop({ toolbox: { languages: ["de"] } });
  expect((await shop.reply({ text: "hello", context: { language: "nl" } })).text).toBe("Hallo! Wie kann ich helfen?");
});
