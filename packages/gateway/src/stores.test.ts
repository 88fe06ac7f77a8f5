import { tempFolder } from "@toolrail/testing";
import { describe, onTestFinished, test } from "vitest";
import { activityStoreContract, approvalStoreContract, continuationStoreContract } from "./contract.ts";
import { memoryStores } from "./index.ts";
import { sqliteStores } from "./sqlite.ts";

function inFolder() {
  const stores = sqliteStores(tempFolder());
  onTestFinished(stores.close);
  return stores;
}

describe.each([
  ["memory activity", activityStoreContract(() => memoryStores().activity)],
  ["SQLite activity", activityStoreContract(() => inFolder().activity)],
  ["memory approvals", approvalStoreContract(() => memoryStores().approvals)],
  ["SQLite approvals", approvalStoreContract(() => inFolder().approvals)],
  ["memory continuations", continuationStoreContract(() => memoryStores().continuations)],
  ["SQLite continuations", continuationStoreContract(() => inFolder().continuations)],
])("%s", (_, contract) => {
  for (const [name, check] of Object.entries(contract)) test(name, check);
});
