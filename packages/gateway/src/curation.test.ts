import { openIndex } from "@toolrail/index";
import { documentSource, loadSchemaFile } from "@toolrail/schema-core";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { createGateway } from "./index.ts";

const ECHO = {
  name: "x_echo",
  namespace: "x",
  description: "Echo",
  effect: "read",
  input: {
    type: "object",
    properties: { text: { type: "string" }, account: { type: "string" } },
    required: ["account"],
  },
  binding: { kind: "echo" },
};

test("pins, masks, renames and steps need nothing of a tool's executor", async () => {
  const tools = {
    echo: { name: "say", pin: { account: { $env: "ACCOUNT" } } },
    greet: { description: "Greet", steps: [{ tool: "say", args: { text: "hello" } }] },
  };
  const folder = tempFolder({ "x.json": { namespace: "x", echo: "elsewhere", exclude: "say", tools } });
  const importer = async () => ({ tools: [ECHO], problems: [], files: [] });
  const source = documentSource((document) => loadSchemaFile(document, [{ key: "echo", importer }]));
  const catalog = openIndex({ cacheFolder: tempFolder(), folders: () => [folder], source });
  onTestFinished(catalog.close);
  const received = [];
  const echo = {
    execute: async (_, args) => received.push(args) && { ok: true, status: 200, data: args },
    preview: async (_, args) => ({ ok: true, request: args }),
  };
  const gateway = createGateway({ catalog, executors: { echo }, credentials: () => "account-s3cret" });

  expect((await gateway.call({ tool: "x_greet" })).data).toEqual({ account: "[masked]", text: "hello" });
  expect((await gateway.call({ tool: "x_greet", dry_run: true })).data[0].request).toEqual({ text: "hello" });
  expect(received).toEqual([{ account: "account-s3cret", text: "hello" }]);
});
