import { tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { demo, FRAMEWORKS } from "./demo.ts";

test.for(FRAMEWORKS)("%s repeats an order only without Toolrail", { timeout: 180_000 }, async (framework) => {
  expect(await demo(framework, tempFolder())).toEqual([
    "Orders after a retry: 2 without Toolrail, 1 with it",
    "Orders after a restart: 3 without Toolrail, 1 with it",
    "A DELETE in a batch waits for a person",
    "Orders after its approval, in another process: 0",
  ]);
});
