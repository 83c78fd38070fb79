import fc from "fast-check";

export const MARKUP = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`;

export const TAGS = "p a strong em del code pre ul ol li blockquote hr table tr th td".split(" ");

const PIECES = [
  ...["*", "**", "_", "~~", "`", "```", "[", "](", "![", "]", "(", ")", "\\", "|", "|--|", "---", '"'],
  ...["\n", "\n\n", "\r\n", " ", "  ", "\t", "> ", "- ", "1. ", "# ", "word", "\0", "\u202e", "&#106;"],
  ...["https://a.example/", "javascript:alert(1)", "JaVa\tScript:", "data:text/html,", "//a.example", MARKUP],
];

/** Markdown's marks and an attacker's, in any order. */
export const markdownLike = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" })
  .map((pieces) => pieces.join(""));
