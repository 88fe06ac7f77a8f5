import { tempFolder } from "@toolrail/testing";
import { describe, onTestFinished, test } from "vitest";
import { gradeStoreContract } from "../contract.ts";
import { memoryStores } from "../index.ts";
import { sqliteStores } from "../sqlite.ts";

function inFile() {
  const stores = sqliteStores(tempFolder());
  onTestFinished(stores.close);
  return stores.grades;
}

describe.each([
  ["the memory grade store", gradeStoreContract(() => memoryStores().grades)],
  ["the SQLite grade store", gradeStoreContract(inFile)],
])("%s", (_, contract) => {
  for (const [name, check] of Object.entries(contract)) test(name, check);
});
