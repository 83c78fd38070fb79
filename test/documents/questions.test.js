import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocument } from "../../src/search/documents/index.js";
import { splitDocument } from "../../src/search/documents/split.js";

const split = (text) => splitDocument({ title: "Help", text }).map((passage) => [passage.heading, passage.text]);

const pairs = [
  ["Do you ship abroad?", "Yes, to 30 countries."],
  ["Can I pay by invoice?", "Only as a business."],
  ["How long is the warranty?", "Two years. Keep the receipt."],
];
const list = (write, glue = "\n\n") => pairs.map(([question, answer], i) => write(question, answer, i + 1)).join(glue);

test.each([
  ["Q and A", list((q, a) => `Q: ${q}\nA: ${a}`)],
  ["Q and A without blank lines", list((q, a) => `Q: ${q}\nA: ${a}`, "\n")],
  ["Q and A on one line", list((q, a) => `Q: ${q} A: ${a}`, "\n")],
  ["numbered Q and A", list((q, a, n) => `Q${n}. ${q}\n\nA${n}. ${a}`)],
  ["bold labels", list((q, a) => `**Question:** ${q}\n**Answer:** ${a}`)],
  ["German labels", list((q, a) => `Frage: ${q}\nAntwort: ${a}`)],
  ["Chinese labels", list((q, a) => `问：${q}\n答：${a}`)],
  ["wrapped questions", list((q, a) => `Q: ${q.replace(" ", "\n   ")}\nA: ${a}`)],
  ["bold questions", list((q, a) => `**${q}**\n${a}`)],
  ["bold questions before their answer", list((q, a, n) => `${n}. **${q}** ${a}`, "\n")],
  ["numbered questions", list((q, a, n) => `${n}. ${q}\n   ${a}`, "\n")],
  ["bullets", list((q, a) => `- ${q} ${a}`, "\n")],
  ["plain lines", list((q, a) => `${q}\n${a}`, "\r\n")],
  ["plain paragraphs", list((q, a) => `${q}\n\n${a}`)],
  ["one line each", list((q, a) => `${q} ${a}`, "\n")],
  ["a table", `| Question | Answer |\n|---|---|\n${list((q, a) => `| ${q} | ${a} |`, "\n")}`],
  ["a table in German", `Antwort | Frage\n--- | ---\n${list((q, a) => `${a} | ${q}`, "\n")}`],
  ["details in Markdown", list((q, a) => `<details>\n<summary><b>${q}</b></summary>\n\n${a}\n</details>`)],
  ["dl in Markdown", `<dl>${list((q, a) => `<dt>${q}</dt><dd>${a}</dd>`, "")}</dl>`],
])("each answer is one passage under its question: %s", (_, text) => {
  expect(split(text)).toEqual(pairs);
});

test.each([
  ["dl", `<dl>${list((q, a) => `<dt>${q}<dd>${a}`)}</dl>`],
  ["details", list((q, a) => `<details><summary>${q}</summary><p>${a}</details>`)],
  ["bold", list((q, a) => `<p><strong>${q}</strong><br>${a}`)],
  [
    "buttons",
    list((q, a) => `<div><button aria-expanded="false">${q}</button><div class="answer" hidden>${a}</div></div>`),
  ],
  ["a table", `<table><tr><th>Question<th>Answer${list((q, a) => `<tr><td>${q}<td>${a}`)}</table>`],
])("and so in a page: %s", async (_, html) => {
  expect(split((await readDocument({ name: "faq.html", bytes: Buffer.from(html) })).text)).toEqual(pairs);
});

test("an introduction, topics and long answers keep their places", () => {
  const text =
    "## FAQ\nAsk us anything.\n\n**Orders**\n\n**Can I cancel?**\n\nYes:\n\n- online\n- by phone\n\n**My parcel is late.**\n\nWait a day.\n\n**Money**\n\n**Do you take cash?**\n\nNo.\n\n**And cards?**\n\nYes.";
  expect(split(text)).toEqual([
    ["FAQ", "Ask us anything."],
    ["FAQ › Orders › Can I cancel?", "Yes:\n\n- online\n- by phone"],
    ["FAQ › Orders › My parcel is late.", "Wait a day."],
    ["FAQ › Money › Do you take cash?", "No."],
    ["FAQ › Money › And cards?", "Yes."],
  ]);
});

test("a label marks a question that has no question mark, and an answer may ask back", () => {
  expect(split("Q: I lost my password\nA: Have you tried a reset?\nIt is quick.")).toEqual([
    ["I lost my password", "Have you tried a reset?\nIt is quick."],
  ]);
});

test("the other columns of a table keep their names", () => {
  expect(
    split("| Question | Basic | Plus |\n|-|-|-|\n| Free returns? | No | Yes |\n| Gift wrap? | Yes | No |"),
  ).toEqual([
    ["Free returns?", "Basic: No\nPlus: Yes"],
    ["Gift wrap?", "Basic: Yes\nPlus: No"],
  ]);
});

test.each([
  ["a checklist", "Check first:\n\n1. Is it plugged in?\n2. Is it on?\n3. Is the fuse whole?\n\nThen call us."],
  ["steps, one of which asks", "1. Open the lid.\n2. Does it blink?\n   Reset it.\n3. Close the lid."],
  ["one question in prose", "We pack with care.\n\nChanged your mind?\n\nSend it back."],
  ["wrapped prose", "People ask us whether\nferns need sun?\nThey ask too whether\nmoss needs rain?\nBoth do."],
  ["labelled facts", "Name: Fern\nPrice: 5\n\nName: Moss\nPrice: 3"],
  ["code", "```\nQ: why?\nA: so\n<dt>a</dt>\n```"],
  ["a table with a column that asks", "| Plant | In stock? |\n| --- | --- |\n| Fern | Yes |\n| Moss | No |"],
])("%s stays one passage", (_, text) => {
  expect(split(text)).toEqual([[undefined, text]]);
});

test("no word is lost, however questions and answers are mixed", () => {
  const shape = fc.constantFrom("Q: #?", "A: #.", "**#?**", "**#**", "1. #?", "- #? #.", "#?", "#.", "#? #", "");
  fc.assert(
    fc.property(fc.array(shape, { maxLength: 14 }), (shapes) => {
      let words = 0;
      const text = shapes.join("\n").replace(/#/g, () => `Word${"s".repeat(12)}${words++}x`);
      const kept = split(text).flat().join(" ");
      for (let word = 0; word < words; word++) expect(kept).toContain(`s${word}x`);
    }),
  );
});
