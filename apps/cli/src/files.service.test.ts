import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, cliIn, startGitea, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { expect, onTestFinished, test } from "vitest";

test("a Gitea release gets a binary from disk, and an archive is saved byte for byte", {
  timeout: 180_000,
}, async () => {
  const gitea = await startGitea();
  onTestFinished(gitea.stop);
  const [folder, binary] = [tempFolder({ "notes.md": "# Café\r\n" }), randomBytes(3_000_000)];
  writeFileSync(join(folder, "app.bin"), binary);
  const home = tempFolder({
    ".env": `GITEA_TOKEN=${gitea.token}`,
    "config.yaml": JSON.stringify({ files: { folders: [folder] } }),
  });
  const cli = cliIn(home);
  const added = await cli("add", `${gitea.url}/swagger.v1.json`, "--namespace", "gitea", "--auth-env", "GITEA_TOKEN");
  expect(added.result).toMatchObject({ ok: true });
  const { use } = await connectMcp("2.x", {
    command: process.execPath,
    args: [CLI, "mcp"],
    env: { TOOLRAIL_HOME: home },
  });
  const call = async (name, args, more = {}) => {
    const result = await use("call", { tool: `gitea_${name}`, args, ...more });
    expect(result.error).toBeUndefined();
    return result.data;
  };
  const download = async (url) => {
    const response = await fetch(url, { headers: { authorization: `Bearer ${gitea.token}` } });
    expect(response.status).toBe(200);
    return Buffer.from(await response.arrayBuffer());
  };

  const repo = { owner: gitea.user, repo: "site" };
  const api = `${gitea.url}/api/v1/repos/${gitea.user}/site`;
  await call("createCurrentUserRepo", { name: "site", auto_init: true });
  await call("repoCreateFile", { ...repo, filepath: "notes.md", content: { $file: "notes.md" } });
  expect(String(await download(`${api}/raw/notes.md`))).toBe("# Café\r\n");

  const { id } = await call("repoCreateRelease", { ...repo, tag_name: "v1", body: { $file: "notes.md" } });
  const asset = await call("repoCreateReleaseAttachment", { ...repo, id, attachment: { $file: "app.bin" } });
  expect(asset).toMatchObject({ name: "app.bin", size: binary.length });
  expect((await download(asset.browser_download_url)).equals(binary)).toBe(true);

  const args = { ...repo, archive: "v1.tar.gz" };
  const saved = await call("repoGetArchive", args, { save_to: "v1.tar.gz" });
  const archive = await download(`${api}/archive/v1.tar.gz`);
  expect([saved.bytes, readFileSync(join(folder, "v1.tar.gz"))]).toEqual([archive.length, archive]);

  // The CLI's user may name any path.
  const elsewhere = join(tempFolder(), "v1.tar.gz");
  await cli("call", "gitea_repoGetArchive", JSON.stringify(args), "--save", elsewhere, "--wait", "5");
  expect(readFileSync(elsewhere)).toEqual(archive);
});
