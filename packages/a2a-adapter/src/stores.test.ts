import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { describe, onTestFinished, test } from "vitest";
import { taskStoreContract } from "./contract.ts";
import { sqliteTaskStore } from "./sqlite.ts";
import { memoryTaskStore } from "./tasks/store.ts";

function inFile() {
  const store = sqliteTaskStore(join(tempFolder(), "tasks.db"));
  onTestFinished(store.close);
  return store;
}

describe.each([
  ["memory", memoryTaskStore],
  ["SQLite", inFile],
])("the %s task store", (_, open) => {
  for (const [name, check] of Object.entries(taskStoreContract(open))) test(name, check);
});
