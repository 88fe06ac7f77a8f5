// A bundle holds copies of libraries, whose licences ask that their notices go with them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const LIBRARY_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** The notices of the libraries that these files belong to. */
export function noticesFor(files: Iterable<string>): string {
  const folders = new Set([...files].flatMap((file) => LIBRARY_FOLDER.exec(file)?.[0] ?? []));
  const heading = "This program includes these libraries. The source of each is its npm package, at the version given.";
  const notices = [...folders].map(noticeOf).sort();
  return [heading, ...notices].map((text) => `${text}\n`).join(`\n${"-".repeat(80)}\n\n`);
}
