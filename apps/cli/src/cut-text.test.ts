import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { readBatch } from "./input.ts";

test("a batch file's cut text is warned of", async () => {
  const folder = tempFolder({ "ops.yaml": "- tool: notes_add\n  args:\n    text: Fix issue #123 first" });
  expect((await readBatch(join(folder, "ops.yaml"))).warnings).toEqual([expect.stringMatching(/ops\.yaml:3: .*" #"/)]);
});
