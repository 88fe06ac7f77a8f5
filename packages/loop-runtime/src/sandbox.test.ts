// What needs no sandbox tool. The rest is in sandbox.service.test.ts.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { plainProject } from "../test/project.ts";

function withoutSandboxTools() {
  const folder = tempFolder();
  for (const name of ["sh", "ps"]) symlinkSync(`/bin/${name}`, join(folder, name));
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATH", folder);
}

test.each([
  [true, "hand", "blocked"],
  [undefined, "webhook", "blocked"],
  [undefined, "a2a", "blocked"],
  [false, "webhook", "succeeded"],
  [undefined, "schedule", "succeeded"],
])("with no sandbox tool, sandbox: %s and the trigger %s end as %s", async (sandbox, kind, outcome) => {
  const it = plainProject({ sandbox, setup: ": > $OUT/ran", agent: ": > done" });
  withoutSandboxTools();
  const { data } = await it.run({ trigger: { kind } });
  expect(data.outcome).toBe(outcome);
  expect(it.has("ran")).toBe(outcome === "succeeded");
  expect(data.reason.startsWith("The sandbox cannot start")).toBe(outcome === "blocked");
});

test.each([
  ["yes", "true, false or a mapping"],
  [{ network: "https://example.com/" }, "must be a host"],
  [{ network: "*" }, "must be a host"],
  [{ read: "cache" }, "starts with / or ~/"],
  [{ write: "~/.cache/*" }, "not a pattern"],
  [{ netwrok: [] }, "netwrok"],
])("sandbox: %j is refused", async (sandbox, message) => {
  await expect(plainProject({ sandbox, agent: "true" }).run()).rejects.toThrow(message);
});
