import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";

/** A program that serves one tool, and runs `stop` as soon as a call of it has been answered. */
const program = (stop) => `
  import { createGateway } from "@toolrail/gateway";
  import { serveOverStdio } from "./index.ts";
  const input = { type: "object", properties: {} };
  const tool = { name: "notes_get", namespace: "notes", effect: "read", input, binding: { kind: "test" } };
  const server = serveOverStdio(createGateway({
    catalog: { lookup: async () => tool, namespaces: async () => [] },
    executors: { test: { execute: async () => ({ ok: true, status: 200, data: "tea" }) } },
    onEvent: () => void setImmediate(() => ${stop}),
  }));`;

test.each(["process.exit()", "server.close().then(() => process.exit())"])(
  "an answer reaches the client although the program then runs %s",
  async (stop) => {
    const flags = ["--conditions=@toolrail/source", "--import=tsx", "--input-type=module"];
    const child = spawn(process.execPath, [...flags, "--eval", program(stop)], { cwd: import.meta.dirname });
    onTestFinished(() => void child.kill());
    const clientInfo = { name: "test", version: "1" };
    const send = (id, method, params) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    await once(child.stdout, "readable");
    send(2, "tools/call", { name: "call", arguments: { tool: "notes_get" } });
    expect(await text(child.stdout)).toContain("tea");
  },
);
