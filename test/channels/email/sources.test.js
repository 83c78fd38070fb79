import { expect, test } from "vitest";
import { addText, settled, upload } from "../../content/content.js";
import { pdfFile } from "../../documents/pdf-file.js";
import { openDesk, startMailServer } from "./desk.js";
import { mail, signed } from "./mail.js";

test("a reply names a source that has no link, in the visitor's language", async () => {
  const server = await startMailServer("sqlite");
  await addText(server, "Rückgabe <2027>", "Die Rückgabe ist für alle Artikel kostenlos.");
  const pdf = pdfFile([[["The warranty on kettles lasts three years.", 11, 700]]]);
  await settled(server, await upload(server, "name=terms.pdf", pdf));
  const desk = await openDesk(server);
  const ask = async (text) => desk.ask(await signed(mail(text, { Subject: text })));

  expect(await ask("How long does the warranty on kettles last?")).toMatchObject({
    text: expect.stringContaining("Source: terms"),
    html: expect.stringContaining("Source: terms"),
  });
  expect(await ask("Ist die Rückgabe für alle Artikel kostenlos?")).toMatchObject({
    text: expect.stringContaining("Quelle: Rückgabe <2027>"),
    html: expect.stringContaining("Quelle: Rückgabe &#60;2027&#62;"),
  });
});
