import { tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { faultRun } from "./fault-run.ts";

test("no write is made twice or lost while the process is killed and connections are cut", async () => {
  const report = await faultRun({ home: tempFolder(), seed: 1, writes: 40, kills: 0.08, cuts: 0.25 });
  expect(report).toMatchObject({
    acknowledged: 40,
    faults: { duplicated: [], missing_from_the_service: [], missing_from_the_ledger: [], unsettled: [] },
  });
  expect(Math.min(report.kills, report.cuts, report.resolved_by_a_person)).toBeGreaterThan(0);
});
