import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { serviceBinary, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { serverWith } from "./test-utils.ts";

const SUITE = join(import.meta.dirname, "../node_modules/@modelcontextprotocol/conformance/dist/index.js");

// The suite needs Node 22, and sends no token. Its other scenarios need tools of its own choosing.
test.each(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])("passes %s", async (scenario) => {
  const { url } = await serverWith({}, { auth: false });
  const args = [SUITE, "server", "--url", `${url}/mcp`, "--scenario", scenario];
  const { stdout } = await promisify(execFile)(serviceBinary("node"), args, { cwd: tempFolder(), env: {} });
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
