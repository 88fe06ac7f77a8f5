import { EventEmitter, once } from "node:events";
import { ToolrailError } from "@toolrail/error-shape";
import { executorContract } from "@toolrail/schema-core/contract";
import * as v from "valibot";
import { test } from "vitest";
import { defineTool } from "./index.ts";

const contract = executorContract(async () => {
  const heard = new EventEmitter();
  const { tool, executor } = defineTool({
    name: "notes_add",
    description: "Add a note",
    effect: "write",
    input: v.object({ text: v.string() }),
    run({ text }) {
      if (text === "") throw new ToolrailError("INVALID_ARGUMENT", "text is empty", "Give some text.");
      return text === "hang" ? new Promise(() => heard.emit("hang")) : { id: 1n };
    },
  });
  const [succeeds, isRefused, hangs] = ["hello", "", "hang"].map((text) => [tool, { text }]);
  return { executor, succeeds, isRefused, hangs, hangReceived: once(heard, "hang") };
});

for (const [name, check] of Object.entries(contract)) test(name, check);
