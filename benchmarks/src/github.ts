// Adds GitHub's document with the built CLI, then measures what an MCP client is sent. It fails on a missed target.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { CLI } from "@toolrail/testing/cli";
import { material } from "./common/material.ts";
import { connect, textOf } from "./common/mcp.ts";
import { median, rounded } from "./common/quantile.ts";
import { QUERIES } from "./github-queries.ts";

const DOCUMENT = join(material("@octokit/openapi"), "generated/api.github.com.json");
const RUNS = 3;
const TARGETS = { add_seconds: 3, add_peak_mb: 350, tools_list_bytes: 4500, five_hits_bytes: 6000 };

/** Loaded into the CLI's process, to print what it used as the last line of its output. */
const PRINT_USAGE = `data:text/javascript,process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))`;

function measureAdd(home: string) {
  const args = ["--import", PRINT_USAGE, CLI, "add", DOCUMENT, "--namespace", "github"];
  const started = performance.now();
  const output = execFileSync(process.execPath, args, {
    env: { TOOLRAIL_HOME: home },
    encoding: "utf8",
    stdio: "pipe",
  });
  const seconds = (performance.now() - started) / 1000;
  const [result = "", used = ""] = output.split("\n");
  const usage: NodeJS.ResourceUsage = JSON.parse(used);
  return {
    tools: Number(JSON.parse(result).data.tools),
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMb: (usage.maxRSS * 1024) / 1e6,
  };
}

async function measureMcp(home: string) {
  const client = await connect({ TOOLRAIL_HOME: home });
  try {
    let largest = { query: "", bytes: 0 };
    for (const query of QUERIES) {
      const text = textOf(await client.callTool({ name: "search", arguments: { query, limit: 5 } }));
      const bytes = Buffer.byteLength(text);
      if (bytes > largest.bytes) largest = { query, bytes };
    }
    return { listBytes: jsonBytes(await client.listTools()), largest };
  } finally {
    await client.close();
  }
}

const folder = mkdtempSync(join(tmpdir(), "toolrail-github-"));
try {
  const adds = Array.from({ length: RUNS }, (_, run) => measureAdd(join(folder, String(run))));
  const { listBytes, largest } = await measureMcp(join(folder, "0"));
  const report = {
    tools: adds[0]?.tools,
    add_seconds: rounded(median(adds.map(({ seconds }) => seconds)), 2),
    add_cpu_seconds: rounded(median(adds.map(({ cpuSeconds }) => cpuSeconds)), 2),
    add_peak_mb: Math.round(Math.max(...adds.map(({ peakMb }) => peakMb))),
    tools_list_bytes: listBytes,
    five_hits_bytes: largest.bytes,
    five_hits_query: largest.query,
    queries: QUERIES.length,
    load_average: loadavg()[0],
  };
  const missed = Object.entries(TARGETS).filter(([name, target]) => report[name as keyof typeof TARGETS] >= target);
  console.log(JSON.stringify({ ...report, missed_targets: Object.fromEntries(missed) }, null, 2));
  process.exitCode = missed.length > 0 ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true });
}
