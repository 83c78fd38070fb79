import { expect, test } from "vitest";
import { wantsPerson } from "../../src/workspace/conversations/verification/read-answer.js";

test.each([
  "I no longer have access to that address, get me a person",
  "That address is gone and I want a person",
  "it is gone human please",
  "Die Adresse gibt es nicht mehr, geben Sie mir einen Mitarbeiter",
  "Ya no tengo ese correo, pásame con una persona",
  "Je n'ai plus cette adresse, passez-moi un conseiller",
  "Não tenho mais esse e-mail, quero um atendente",
  "Цієї адреси вже немає, дайте оператора",
  "वह पता अब नहीं है, किसी व्यक्ति को बुलाइए",
])("%j asks for a person", (text) => expect(wantsPerson(text)).toBe(true));

test.each(["A table for one person please", "I need a person to water my plants in May", "Get me the support plan"])(
  "%j does not",
  (text) => expect(wantsPerson(text)).toBe(false),
);
