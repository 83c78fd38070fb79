import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(?:(?:un)?licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  const heading = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(", ");
  return [heading, ...texts].join("\n\n");
}

/** An esbuild plugin that writes the licence of every package in the bundle to a file, if it has any. */
export function licensesIn(file) {
  return {
    name: "licenses",
    setup({ initialOptions, onEnd }) {
      initialOptions.metafile = true;
      onEnd(({ errors, metafile }) => {
        if (errors.length > 0) return;
        const folders = new Set(Object.keys(metafile.inputs).flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
        const notices = [...folders].sort().map(noticeOf);
        if (notices.length > 0) writeFileSync(file, `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
      });
    },
  };
}
