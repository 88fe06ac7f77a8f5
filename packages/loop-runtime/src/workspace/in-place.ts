import { fstatSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Run } from "../rules/loop.ts";
import { digest, fingerprinter, tryLstat } from "./files.ts";
import { commandsOf } from "./protection.ts";
import type { Workspace } from "./workspace.ts";

const MAX_FILES = 50_000;
const UNOPENED = new Set([".git", "node_modules"]);

/** The folder that a run without git was started in. Its files are fingerprinted, and nothing can be undone. */
export function inPlace({ directory: root, loop }: Run, folder: string): Workspace {
  const fingerprint = fingerprinter();
  const hasCommands = commandsOf(loop).length > 0;
  // A goal that is only about an API may be started in any folder, however large.
  const list = async () => (hasCommands || loop.protect?.length ? walk(root, dirname(folder)) : []);

  async function snapshot() {
    // The runner's own output may be going to a file here.
    const own = [1, 2].map((descriptor) => fstatSync(descriptor, { bigint: true }).ino);
    const files = (await list()).filter((file) => !own.includes(tryLstat(join(root, file))?.ino ?? -1n));
    return { tree: digest(JSON.stringify(files.sort().map((file) => [file, fingerprint(join(root, file))]))) };
  }

  return {
    root,
    directory: root,
    create: async () => {},
    seal: async () => {},
    list,
    newIgnored: async () => [],
    checkOut: async () => {},
    save: snapshot,
    discard: async ({ tree }) => (await snapshot()).tree !== tree,
    diff: async () => undefined,
    review: async () => undefined,
    remove: async () => {},
  };
}

function walk(root: string, runs: string): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (!entry.isDirectory()) files.push(path);
      else if (!UNOPENED.has(entry.name) && join(root, path) !== runs) folders.push(`${path}/`);
    }
    if (files.length + folders.length > MAX_FILES) {
      const message = `${root} holds more than ${MAX_FILES} files, too many to watch without git`;
      throw new ToolrailError("FOLDER_TOO_LARGE", message, "Run the loop in a smaller folder, or in a repository.");
    }
  }
  return files;
}
