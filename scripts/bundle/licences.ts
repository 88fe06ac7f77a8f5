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
  return `${[...folders]
    .map(noticeOf)
    .sort()
    .join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
