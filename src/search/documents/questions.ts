// Finds a list of questions and answers in text that has no headings for them, so that each answer is one passage.
import { namedCells, type Rows, rowsOf } from "./table.js";

/** Blocks of Markdown, and the headings that they add to those of their section. */
export interface Entry {
  headings: string[];
  blocks: string[];
}

/** A line of text, or a whole table or code block. */
interface Line {
  text: string;
  opensBlock: boolean;
  isVerbatim: boolean;
}

interface Question {
  question: string;
  /** What follows it on its line. */
  answer: string;
}

/** One way to write a list. It gives the question that each line opens, if any. */
type Style = (lines: Line[]) => (Question | undefined)[];

const maxQuestionLength = 300;
// The Greek question mark is usually typed as a semicolon.
const questionEnd = /(?:[?？؟]|\p{Script=Greek};)[!"”»)]?$/u;
const firstQuestion = /^((?:[^.!?？؟。]|[.!](?! \p{Lu})){2,300}(?:[?؟](?= |$)|？)) ?(.*)/u;
const listMark = /^(?:[-*+•]|\d{1,3}(?:\.\d{1,3})*[.)]|\d{1,3}(?:\.\d{1,3})+) +/;
const bold = /^(?:[-*+] +|\d{1,3}[.)] +)?(\*\*|__)(.{2,300}?)\1([?？؟]?)[: ]*(.*)/;
/** Such as "Q:", "Q1.", "Frage 2:" or "問：". */
const label = /^(?:([\p{L}\p{M}]{1,12}) ?\d{0,3} ?[:：]|(\p{Lu}) ?\d{0,3}(?:[.)]| [-–]) )\s*/u;
/** A "Q:" whose words go on in the next lines, up to its "A:". */
const wrappedQuestion = /^(?:Q|Question) ?\d{0,3}[:.][^:]{2,300}?(?=\n(?:A|Answer) ?\d{0,3}[:.])/gim;
const questionName = /^(?:q|questions?)$/i;
const answerName = /^(?:a|ans|answers?)$/i;

const isQuestion = (text: string): boolean => text.length <= maxQuestionLength && questionEnd.test(text);
const withoutMarks = (text: string): string => text.replace(/\*\*|^__|__$/g, "").replace(listMark, "");
const isMost = (part: number, whole: number): boolean => part >= 2 && part * 2 > whole;
const count = (found: unknown[]): number => found.filter(Boolean).length;

/** Splits a section's blocks at each question. What is no answer has no heading of its own. */
export function entriesOf(blocks: string[], heading = ""): Entry[] {
  const entries: Entry[] = [];
  let prose: string[] = [];
  for (const block of blocks) {
    const rows = rowsOf(block);
    const tabled = rows && tableEntries(rows);
    if (!tabled) prose.push(block);
    else {
      for (const entry of [...typedEntries(prose, heading), ...tabled]) entries.push(entry);
      prose = [];
    }
  }
  // A question that has no answer is kept as a statement.
  return [...entries, ...typedEntries(prose, heading)]
    .map((entry) => (entry.blocks.length > 0 ? entry : { ...entry, blocks: entry.headings.slice(-1).filter(Boolean) }))
    .filter((entry) => entry.blocks.length > 0);
}

function tableEntries([head = [], ...body]: Rows): Entry[] | undefined {
  const cells = (column: number): string[] => body.map((row) => withoutMarks(row[column] ?? ""));
  const names = head.map(withoutMarks);
  const asked = names.findIndex(
    (name, column) =>
      questionName.test(name) ||
      isMost(count([name, ...cells(column)].map(isQuestion)), body.length + Number(isQuestion(name))),
  );
  if (asked < 0 || head.length < 2 || body.length === 0) return undefined;

  const hasHead = !isQuestion(names[asked] ?? "");
  const sizes = names.map((_, column) => (column === asked ? 0 : cells(column).join("").length));
  const total = sizes.reduce((sum, size) => sum + size);
  const named = names.findIndex((name) => answerName.test(name));
  // Without one column that holds most of the text, as in a comparison of plans, every cell needs its name.
  const answered = named >= 0 ? named : sizes.findIndex((size) => size > total * 0.6);
  return (hasHead ? body : [head, ...body]).map((row) => {
    const question = withoutMarks(row[asked] ?? "");
    const others = row.map((cell, column) => (column === asked || column === answered ? "" : cell));
    const blocks = [row[answered], namedCells(hasHead ? names : [], others).join("\n")];
    return { headings: [question], blocks: blocks.filter((block): block is string => Boolean(block)) };
  });
}

function typedEntries(blocks: string[], heading: string): Entry[] {
  if (blocks.length === 0) return [];
  const lines = blocks.flatMap(linesOf);
  // Under a heading that asks, unmarked questions are steps of its answer.
  const styles = isQuestion(heading) ? [labelled, inBold] : [labelled, inBold, listed, onOwnLine, openingParagraph];
  const found = styles.map((style) => style(lines));
  // One question is a list only when it is marked as one.
  const questions = found.find((one) => count(one) >= 2) ?? found.slice(0, 2).find(count);
  if (!questions) return [{ headings: [], blocks }];

  const entries: Entry[] = [{ headings: [], blocks: [] }];
  let topic: string[] = [];
  for (const [i, line] of lines.entries()) {
    const asked = questions[i];
    const { blocks: answer } = entries.at(-1) as Entry;
    if (asked) entries.push({ headings: [...topic, asked.question], blocks: asked.answer ? [asked.answer] : [] });
    else if (questions[i + 1] && isTopic(line) && (answer.length > 0 || i === 0)) topic = [withoutMarks(line.text)];
    else if (line.opensBlock || answer.length === 0) answer.push(line.text.trim());
    else answer[answer.length - 1] += `\n${line.text}`;
  }
  return questions === found[0] ? withoutAnswerLabels(entries) : entries;
}

function linesOf(block: string): Line[] {
  if (/^(?:```|~~~|\|)/.test(block)) return [{ text: block, opensBlock: true, isVerbatim: true }];
  return block
    .replace(wrappedQuestion, (question) => question.replace(/\s+/g, " "))
    .split("\n")
    .map((text, i) => ({ text, opensBlock: i === 0, isVerbatim: false }));
}

/** A few words in bold or in capitals, above a group of questions. */
function isTopic({ text, opensBlock }: Line): boolean {
  return opensBlock && /^(?:\*\*[^*.!]{2,60}\*\*|\p{Lu}[\p{Lu} &,]{3,60})$/u.test(text);
}

function labelOf(text: string): { name: string; rest: string } {
  const plain = withoutMarks(text.trim());
  const [whole = "", word, letter] = label.exec(plain) ?? [];
  return { name: (word ?? letter ?? "").toLowerCase(), rest: plain.slice(whole.length) };
}

/** "Q: …" and "A: …". In other languages, a label marks questions when most of its lines ask one. */
const labelled: Style = (lines) => {
  const labels = lines.map(({ text, isVerbatim }) => labelOf(isVerbatim ? "" : text));
  const tally = new Map<string, { all: number; asking: number }>();
  for (const { name, rest } of labels) {
    const { all, asking } = tally.get(name) ?? { all: 0, asking: 0 };
    tally.set(name, { all: all + 1, asking: asking + Number(firstQuestion.test(rest) || isQuestion(rest)) });
  }
  const [asker] = [...tally].find(([name, { all, asking }]) => name && isMost(asking, all)) ?? [];
  return labels.map(({ name, rest }) => {
    if (!questionName.test(name) && (name !== asker || answerName.test(name))) return undefined;
    const [, question, answer = ""] = /^(.{2,300}?) ((?:A|Answer) ?[:：].*)/.exec(rest) ?? [];
    if (question) return { question, answer };
    return askedIn(rest) ?? (rest && rest.length <= maxQuestionLength ? { question: rest, answer: "" } : undefined);
  });
};

/** Takes off the "A:" of each answer, or whatever label most of the answers open with. */
function withoutAnswerLabels(entries: Entry[]): Entry[] {
  const names = entries.map(({ headings, blocks }) => (headings.length > 0 ? labelOf(blocks[0] ?? "").name : ""));
  const usual = names.find(Boolean);
  const isUsual = isMost(count(names.map((name) => name === usual)), entries.length - 1);
  return entries.map(({ headings, blocks }, i) => {
    const name = names[i] ?? "";
    if (!answerName.test(name) && !(isUsual && name === usual)) return { headings, blocks };
    return { headings, blocks: [labelOf(blocks[0] ?? "").rest, ...blocks.slice(1)].filter(Boolean) };
  });
}

const inBold: Style = (lines) => {
  const marked = lines.map(({ text, isVerbatim }) => {
    const [, , words, mark, answer = ""] = (!isVerbatim && bold.exec(text)) || [];
    return words ? { question: withoutMarks(words.trim() + mark), answer } : undefined;
  });
  const asks = (one?: Question): boolean => isQuestion(one?.question ?? "");
  const isAnswered = (i: number): boolean =>
    Boolean(marked[i]?.answer) || (i + 1 < lines.length && !asks(marked[i + 1]));
  const isList = isMost(count(marked.map(asks)), count(marked.map((one, i) => one && isAnswered(i))));
  // Among bold questions, "**My parcel is late.**" is one too.
  const isStatement = (i: number): boolean => isList && !marked[i]?.answer && Boolean(lines[i]?.opensBlock);
  return marked.map((one, i) => ((asks(one) || isStatement(i)) && isAnswered(i) ? one : undefined));
};

/** A numbered or bulleted list, most of whose items are a question with its answer. A checklist has no answers. */
const listed: Style = (lines) => {
  const kindOf = (line?: Line): string | undefined =>
    listMark
      .exec(line?.text ?? "")?.[0]
      .replace(/\d+/g, "1")
      .trim();
  const kinds = lines.map(kindOf);
  const kind = kinds.find((one, i) => one && askedIn(withoutMarks(lines[i]?.text ?? "")));
  const items = lines.map((line, i) => {
    const asked = kind && kinds[i] === kind ? askedIn(withoutMarks(line.text)) : undefined;
    return asked && (asked.answer || (i + 1 < lines.length && kinds[i + 1] !== kind)) ? asked : undefined;
  });
  return isMost(count(items), count(kinds.map((one) => one === kind))) ? items : [];
};

/** A question alone on its line, with its answer below. */
const onOwnLine: Style = (lines) => {
  const asks = lines.map((line, i) => isProse(line) && isQuestion(line.text) && startsSentence(line, lines[i - 1]));
  return lines.map(({ text }, i) =>
    asks[i] && i + 1 < lines.length && !asks[i + 1] ? { question: text.trim(), answer: "" } : undefined,
  );
};

/** Lines such as "Do you ship abroad? Yes, to 30 countries.", when most paragraphs are like that. */
const openingParagraph: Style = (lines) => {
  const opens = lines.map((line, i) => isProse(line) && startsSentence(line, lines[i - 1]));
  const found = lines
    .map(({ text }, i) => (opens[i] ? askedIn(text) : undefined))
    .map((one) => (one?.answer ? one : undefined));
  return isMost(count(found), count(opens)) ? found : [];
};

function askedIn(text: string): Question | undefined {
  if (isQuestion(text)) return { question: text, answer: "" };
  const [, question, answer = ""] = firstQuestion.exec(text) ?? [];
  return question ? { question, answer } : undefined;
}

function isProse({ text, isVerbatim }: Line): boolean {
  return !isVerbatim && !listMark.test(text.trimStart()) && !text.startsWith(">");
}

/** False for a line that only goes on with a wrapped sentence. */
function startsSentence({ text, opensBlock }: Line, above?: Line): boolean {
  return opensBlock || /[.!。！।]["”»)]?$/.test(above?.text ?? "") || !/^\s*\p{Ll}/u.test(text);
}
