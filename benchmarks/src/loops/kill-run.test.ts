import { tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { killRun } from "./kill-run.ts";

test("a runner killed at seeded points, then resumed, loses nothing and leaves no process", async () => {
  const tally = await killRun(tempFolder(), 4, 20_260_101);
  expect(tally).toMatchObject({ kills: 4, succeeded: 1, commits_lost: 0, edits_lost: 0, processes_left: 0 });
  expect(tally.commits_seen).toBeGreaterThan(1);
});
