import { parseMarkup } from "../../search/documents/markup.js";
import { joinStruck, struck, superscript } from "../../search/documents/raised.js";

const BLOCK = /^(?:p|div|br|hr|li|tr|h[1-6]|blockquote|pre|table)$/;
const UNSEEN = /^(?:head|title|style|script|template)$/;
const HIDDEN_STYLE = /display\s*:\s*none/i;
const SIGNATURE_CLASS = /\b(?:gmail_signature|moz-signature)\b/;
const QUOTE_CLASS = /\b(?:yahoo_quoted|protonmail_quote)\b/;

/** An HTML mail as its plain twin would be: quoted lines start with `>`. What its reader would not see is left out. */
export async function htmlToText(html: string): Promise<string> {
  const scopes = [{ dropped: false, quoted: false, inPre: false, raised: false, isStruck: false }];
  const lines: string[] = [];
  let line = "";

  function endLine(evenIfEmpty: boolean): void {
    if (line.trim() || evenIfEmpty) lines.push(joinStruck(line).trim());
    line = "";
  }

  await parseMarkup(html, {
    onopentag(name, { style = "", class: classes = "" }) {
      const parent = scopes.at(-1);
      scopes.push({
        dropped: parent?.dropped || UNSEEN.test(name) || HIDDEN_STYLE.test(style) || SIGNATURE_CLASS.test(classes),
        quoted: parent?.quoted || name === "blockquote" || QUOTE_CLASS.test(classes),
        inPre: parent?.inPre || name === "pre",
        raised: parent?.raised || name === "sup",
        isStruck: parent?.isStruck || /^(?:s|del|strike)$/.test(name),
      });
      if (BLOCK.test(name)) endLine(name === "br");
      else if (name === "td" || name === "th") line += " ";
    },
    ontext(text) {
      const scope = scopes.at(-1);
      if (!scope || scope.dropped) return;
      for (const [index, piece] of (scope.inPre ? text.split("\n") : [text]).entries()) {
        if (index > 0) endLine(true);
        let words = piece.replace(/\s+/g, " ");
        if (scope.raised) words = superscript(words, line.slice(-30), "");
        if (scope.isStruck) words = struck(words);
        if (line) line += words;
        else if (words.trim()) line = scope.quoted ? `> ${words}` : words;
      }
    },
    onclosetag(name) {
      scopes.pop();
      if (BLOCK.test(name)) endLine(false);
    },
  });
  endLine(false);
  return lines.join("\n");
}
