import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));
const PAGES = [...pagesIn("."), ...pagesIn("docs")];

const proseOf = (page) => readFileSync(join(ROOT, page), "utf8").replaceAll(/^ *```.*?^ *```/gms, "");

/** As GitHub makes them: a heading that comes again gets a number. */
function anchorsOf(page) {
  const slugs = Array.from(proseOf(page).matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/\]\(.*?\)|[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function linksOf(page) {
  const prose = proseOf(page).replaceAll(/`[^`\n]*`/g, "");
  return Array.from(prose.matchAll(/(?:\]\(|\b(?:src|srcset|href)=")(?![a-z]+:)([^)"\s]+)/g), ([, link]) => {
    const [path, anchor] = decodeURIComponent(link).split("#");
    return { page, link, file: path ? join(dirname(page), path) : page, anchor };
  });
}

const LINKS = PAGES.flatMap(linksOf);

test("every relative link leads to a file, and every anchor to a heading", () => {
  const resolves = ({ file, anchor }) => existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
  expect(LINKS.filter((link) => !resolves(link)).map(({ page, link }) => `${page}: ${link}`)).toEqual([]);
});

test("the README leads to every page, and every picture is shown", () => {
  const unlinked = (files, links) => files.filter((file) => !links.some((link) => link.file === file));
  const pictures = readdirSync(join(ROOT, "docs/images")).map((name) => join("docs/images", name));
  expect(unlinked(PAGES, linksOf("README.md"))).toEqual(["README.md"]);
  expect(unlinked(pictures, LINKS)).toEqual([]);
});

test("the architecture names every layer", () => {
  const layers = readdirSync(join(ROOT, "src"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const prose = proseOf("docs/architecture.md");
  expect(layers.map(({ name }) => name).filter((name) => !prose.includes(`\`${name}/\``))).toEqual([]);
});
