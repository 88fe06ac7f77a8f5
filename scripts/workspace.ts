import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

type Dependencies = Record<string, string>;

type Manifest = {
  exports?: Record<string, { "@toolrail/source": string }>;
  dependencies?: Dependencies;
  peerDependencies?: Dependencies;
  devDependencies?: Dependencies;
};

export type Member = { folder: string; manifest: Manifest };

export function membersIn(...kinds: string[]): Member[] {
  return kinds
    .flatMap((kind) => readdirSync(join(ROOT, kind)).map((name) => join(ROOT, kind, name)))
    .map((folder) => ({ folder, manifest: JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }));
}

export const entryPoints = ({ folder, manifest }: Member) =>
  Object.values(manifest.exports ?? {}).map((entry) => join(folder, entry["@toolrail/source"]));
