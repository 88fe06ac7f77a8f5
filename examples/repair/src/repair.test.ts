import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the scripted agent repairs the project in two iterations", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--import",
    "tsx",
    join(import.meta.dirname, "main.ts"),
  ]);
  expect(stdout).toContain("**Ready to merge.**");
  expect(stdout).toContain("2 tests run");
  expect(stdout.match(/Iteration \d: Make/g)).toHaveLength(2);
});
