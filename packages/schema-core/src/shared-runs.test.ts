import { expect, test } from "vitest";
import { shareRuns } from "./entries/calls.ts";

test("callers that come together share a run, which sees what was changed before the last of them", async () => {
  let [value, runs] = ["old", 0];
  const read = shareRuns(() => `${value} ${++runs}`);
  const first = read();
  value = "new";
  expect(await Promise.all([first, read()])).toEqual(["new 1", "new 1"]);
});

test("a caller that comes once a run has started gets a run of its own, and not the earlier one's failure", async () => {
  let later: Promise<string> | undefined;
  const read: () => Promise<string> = shareRuns(() => {
    if (later) return "second";
    later = read();
    throw new Error("first");
  });
  await expect(read()).rejects.toThrow("first");
  expect(await later).toBe("second");
});
