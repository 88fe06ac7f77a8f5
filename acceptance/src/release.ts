import { once } from "node:events";
import { createReadStream, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { execa } from "execa";
import { filesMatching, ROOT } from "./workspace.ts";

type Manifest = { name: string; version: string; private?: boolean };

const readManifest = (file: string): Manifest => JSON.parse(readFileSync(file, "utf8"));

/** What a release publishes. */
export const PUBLISHED = filesMatching("packages/*/package.json", "apps/*/package.json")
  .map((file) => ({ folder: join(ROOT, dirname(file)), ...readManifest(join(ROOT, file)) }))
  .filter((member) => !member.private);

export type Release = Awaited<ReturnType<typeof stageRelease>>;

/** Packs the packages as a release does, and serves them from a registry on loopback. */
export async function stageRelease() {
  const folder = mkdtempSync(join(tmpdir(), "toolrail-release-"));
  await execa("npm", ["run", "pack", "--", "--pack-destination", folder], { cwd: ROOT });
  await packSqliteBinding(folder);

  const tarballOf = (name: string) => {
    const version = PUBLISHED.find((member) => member.name === name)?.version;
    return join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
  };
  const manifestOf = async (name: string) =>
    JSON.parse((await execa("tar", ["-xzOf", tarballOf(name), "package/package.json"])).stdout);

  const server = createServer(async (request, response) => {
    const name = decodeURIComponent(request.url?.slice(1) ?? "");
    response.setHeader("cache-control", "no-store");
    if (name.endsWith(".tgz")) return createReadStream(join(folder, basename(name))).pipe(response);
    if (!PUBLISHED.some((member) => member.name === name)) return response.writeHead(404).end();
    const manifest = { ...(await manifestOf(name)), dist: { tarball: `${registry}/${basename(tarballOf(name))}` } };
    const versions = { [manifest.version]: manifest };
    return response.end(JSON.stringify({ name, "dist-tags": { latest: manifest.version }, versions }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const registry = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function remove(): void {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  }
  return { folder, registry, tarballOf, manifestOf, remove };
}

/** better-sqlite3 12 takes its binding from such an archive. Without one it may compile, for a minute at each install. */
async function packSqliteBinding(folder: string): Promise<void> {
  const manifest = createRequire(join(ROOT, "package.json")).resolve("better-sqlite3/package.json");
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(folder, `better-sqlite3-v${readManifest(manifest).version}-${target}.tar.gz`);
  await execa("tar", ["-czf", archive, "-C", dirname(manifest), "build/Release/better_sqlite3.node"]);
}
