import { Document, isMap, isSeq, visit } from "yaml";

const WIDTH = 120;

/** A tool or a check as a project folder holds it. Short maps and lists stand on one line, as people write them. */
export function toYaml(definition: object): string {
  const document = new Document(definition, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, ancestors) {
      const isField = ancestors.length === 3;
      if (ancestors.length === 1 || (isField && isSeq(node) && node.items.some(isMap))) return;
      node.flow = JSON.stringify(node).length + 2 * ancestors.length < WIDTH - 20;
    },
    Scalar(_, node) {
      if (typeof node.value !== "string") return;
      if (node.value.includes("{{") || node.value === "<<") node.type = "QUOTE_DOUBLE";
      // A document's own `${NAME}` must not be filled from the owner's environment.
      // Nor may it hold the noncharacters that stand for braces while a project file is read.
      node.value = node.value.replace(/\p{Noncharacter_Code_Point}/gu, "\uFFFD").replace(/\$\{[A-Za-z_]\w*\}/g, "$$$&");
    },
  });
  return document.toString({ lineWidth: WIDTH, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY });
}
