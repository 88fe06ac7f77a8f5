import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { CLI, serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";

/** A copy of the built CLI that has never run, and a home with one tool. */
async function install() {
  const { url } = await serve(() => ({ json: { id: 7 } }));
  const tools = { get: { description: "Read a thing", method: "GET", path: "/" } };
  const home = tempFolder({ "catalog/api.json": { namespace: "api", base_url: url, tools } });
  const dist = join(tempFolder(), "dist");
  cpSync(dirname(CLI), dist, { recursive: true, filter: (path) => !path.endsWith(".cache") });
  symlinkSync(join(CLI, "../../node_modules"), join(dist, "../node_modules"));
  const run = async (...args) => {
    const running = promisify(execFile)(process.execPath, [join(dist, "toolrail.js"), ...args], {
      env: { TOOLRAIL_HOME: home },
    });
    running.child.stdin.end();
    return (await running).stdout;
  };
  const cache = join(dist, ".cache");
  const cached = (command) => readdirSync(join(cache, command)).map((name) => join(cache, command, name));
  return { run, cache, cached };
}

const identities = (files) => files.map((file) => `${statSync(file).ino} ${statSync(file).mtimeMs}`);

test.each([["search", "thing"], ["call", "api_get"], ["mcp"]])(
  "%s writes a code cache that its next run accepts",
  async (command, ...args) => {
    const { run, cached } = await install();
    const first = await run(command, ...args);
    const files = cached(command);
    const written = identities(files);
    expect(files).toContainEqual(expect.stringMatching(/toolrail-[^/]+$/));
    expect(await run(command, ...args)).toBe(first);
    expect(identities(files)).toEqual(written);
  },
);

test.each([
  ["other bytes", () => Buffer.from("damaged")],
  ["nothing", () => Buffer.alloc(0)],
  ["a block of zeros", (bytes) => bytes.fill(0, 40_960, 45_056)],
])("a cache that holds %s is replaced", async (_, damage) => {
  const { run, cached } = await install();
  const first = await run("search", "thing");
  const files = cached("search").filter((file) => /toolrail-[^/]+$/.test(file));
  for (const file of files) writeFileSync(file, damage(readFileSync(file)));
  const damaged = identities(files);
  expect(await run("search", "thing")).toBe(first);
  expect(files.map((file) => statSync(file).size > 1000)).toEqual([true]);
  expect(identities(files)).not.toEqual(damaged);
});

test.skipIf(process.platform === "win32")("no other user can change a cache, whatever the umask", async () => {
  const { run, cache, cached } = await install();
  const usual = process.umask(0);
  onTestFinished(() => void process.umask(usual));
  await run("search", "thing");
  const paths = [cache, join(cache, "search"), ...cached("search")];
  expect(paths.filter((path) => statSync(path).mode & 0o022)).toEqual([]);
});

test("a mistyped command leaves no cache, and one that cannot be written is no error", async () => {
  const { run, cache } = await install();
  await expect(run("serach")).rejects.toMatchObject({ code: 2 });
  expect(existsSync(cache)).toBe(false);
  writeFileSync(cache, "");
  expect(JSON.parse(await run("call", "api_get"))).toMatchObject({ ok: true, data: { id: 7 } });
});
