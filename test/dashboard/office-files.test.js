import { excelFile, paragraph, run, sheetData, wordFile } from "../documents/office-file.js";
import { browserTest } from "../support/browser.js";
import { button, expectPresentable, startDashboard } from "./dashboard.js";

const row = (page, name) => page.getByRole("row", { name });

browserTest("Word and Excel files are uploaded and read, and what was left out of one is shown", async () => {
  const { page } = await startDashboard();
  await page.goto("/knowledge");
  await button(page, "Files").click();
  const rows = [
    ["Pot", "Price"],
    ["Clay", 12],
    ["Tin", "<c><f>B2*2</f></c>"],
  ];
  await page.getByLabel("Choose files").setInputFiles([
    { name: "terms.docx", mimeType: "application/zip", buffer: wordFile(paragraph(run("Returns are free."))) },
    { name: "prices.xlsx", mimeType: "application/zip", buffer: excelFile({ Pots: sheetData(rows) }) },
  ]);
  await row(page, /terms\.docx.*Ready/).waitFor();
  await row(page, /prices\.xlsx.*Ready.*1 problem/).waitFor();
  await button(page, "prices.xlsx").click();
  await page.getByText("no saved result").waitFor();
  await expectPresentable(page, "knowledge-read-in-part");
});
