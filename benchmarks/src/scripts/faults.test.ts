import { tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { runFaults } from "./faults.ts";

test("scripts that are killed, cut off and held neither repeat nor lose a write", { timeout: 180_000 }, async () => {
  const totals = await runFaults({ folder: tempFolder(), scripts: 12, seed: 7, killRate: 0.03 });
  expect(totals).toMatchObject({ duplicates: 0, lost: 0 });
  for (const fault of ["kills", "cuts", "approvals"]) expect(totals[fault], fault).toBeGreaterThan(0);
});
