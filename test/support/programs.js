// The programs that some tests need. Each is its path, or undefined where it is not installed.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const FOLDERS = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];

const find = (...names) => FOLDERS.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);

export const CHROMIUM =
  process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
export const GO = find("go");
export const PYTHON = find("python3");

/** 2.4 reads another syntax than the one that the tests write. */
export const DOVECOT = [find("dovecot")].find(
  (path) => path && spawnSync(path, ["--version"], { encoding: "utf8" }).stdout?.startsWith("2.3"),
);
