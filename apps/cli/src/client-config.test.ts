import { dirname, join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { clientConfig } from "./client-config.ts";

const SCRIPT = "_npx/0a1b/node_modules/toolrail/dist/toolrail.js";

test.each([
  ["^1.2.0", () => "toolrail@1.2.3"],
  ["git+https://example.com/toolrail.git", (_, spec) => spec],
  ["file:../../toolrail.tgz", (cache) => join(cache, "toolrail.tgz")],
])("run by npx from %s, the configuration names no file in npm's cache", (spec, source) => {
  const cache = tempFolder({ [SCRIPT]: "", "_npx/0a1b/package.json": { dependencies: { toolrail: spec } } });
  vi.spyOn(process, "argv", "get").mockReturnValue([
    "node",
    join(cache, SCRIPT),
    "mcp",
    "--print-config",
    "--read-only",
  ]);
  vi.stubEnv("npm_execpath", "/npm/bin/npm-cli.js").stubEnv("PATH", `${cache}/_npx/0a1b/node_modules/.bin:.:/tools`);
  onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs());
  expect(clientConfig("/home", "1.2.3").mcpServers.toolrail).toEqual({
    command: process.execPath,
    args: [
      "/npm/bin/npx-cli.js",
      "--yes",
      "--prefer-offline",
      `--package=${source(cache, spec)}`,
      "toolrail",
      "mcp",
      "--read-only",
    ],
    env: { TOOLRAIL_HOME: "/home", PATH: `/tools:${dirname(process.execPath)}` },
  });
});
