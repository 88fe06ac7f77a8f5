// Which files a sandboxed command can see. Whole folders are hidden and a few parts of them are shown again, because
// no list of the places that hold credentials is complete.
import { existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { Host } from "../host.ts";
import type { Run } from "../rules/loop.ts";

/** What the programs in a `bin` folder load from beside it. */
const BESIDE_BIN = ["lib", "lib64", "libexec", "include", "versions", "installs", "pyvenv.cfg"];
/** Toolchains that are not beside their programs. */
const IN_HOME = [".rustup", ".local/share/uv/python", ".local/share/mise/installs"];

export const isInside = (folder: string, path: string) => relative(folder, path).split("/")[0] !== "..";

export const expandHome = (path: string) => path.replace(/^~(?=\/|$)/, homedir);

/** The user's home, Toolrail's files, other programs' temporary files, and the checkout with its `.env`. */
export function hiddenPaths({ origin, directory }: Run, host: Host): string[] {
  const checkout = origin ? [resolve(directory, relative(`/${origin.prefix}`, "/")), origin.git_dir] : [];
  const all = [homedir(), tmpdir(), "/tmp", host.folder, ...(host.privatePaths?.() ?? []), ...checkout];
  return [...new Set(all.filter(existsSync).map((path) => realpathSync(path)))].filter((path) => path !== "/");
}

const searchPath = (env: NodeJS.ProcessEnv) => (env.PATH ?? "").split(delimiter).filter(isAbsolute);

/** The folders on PATH, and what their programs need. */
export function toolchainPaths(env: NodeJS.ProcessEnv): string[] {
  const besides = (bin: string) => BESIDE_BIN.map((name) => join(dirname(bin), name));
  return [...searchPath(env).flatMap((bin) => [bin, ...besides(bin)]), ...IN_HOME.map((path) => join(homedir(), path))];
}

/** Finds a program as the shell would. */
export function findProgram(name: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = name.includes("/") ? [cwd] : (env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(cwd, folder, name)).find(existsSync);
}

/** A program's file and the file that it links to, or the `node_modules` that they are installed in. */
export const programPaths = (file: string) =>
  [file, realpathSync(file)].map((path) => /^.*?\/node_modules(?=\/)/.exec(path)?.[0] ?? path);
