// Measures `toolrail mcp` beside a peer in one run, with GitHub's document and a loopback service that returns 23 KB.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { CLI } from "@toolrail/testing/cli";
import { listen } from "./common/listen.ts";
import { material } from "./common/material.ts";
import { median } from "./common/quantile.ts";
import { startBareClient } from "./speed/bare-client.ts";

const DOCUMENT = join(material("@octokit/openapi"), "generated/api.github.com.json");
const PEER = join(material("@ivotoby/openapi-mcp-server"), "bin/mcp-server.js");
const TOKEN = "benchmark-token-0123456789abcdef";
const AT_ONCE = 8;
const [WARM_UP, CALLS, ROUNDS, STARTS] = [1000, 4000, Number(process.argv[2] ?? 3), 11];

const label = (id: number) => ({
  id,
  node_id: `MDU6TGFiZWw${id}`,
  url: `https://api.example.com/repos/acme/site/labels/label-${id}`,
  name: `label-${id}`,
  description: "A label that somebody added to sort the issues of this repository",
  color: "f29513",
  default: false,
});
const REPLY = Buffer.from(JSON.stringify(Array.from({ length: 100 }, (_, id) => label(id + 1000))));

const service = createServer((_, response) =>
  response.writeHead(200, { "content-type": "application/json" }).end(REPLY),
);
const url = await listen(service);
const home = mkdtempSync(join(tmpdir(), "toolrail-speed-"));
const env = { TOOLRAIL_HOME: home, TOKEN };

const place = { owner: "acme", repo: "site" };
const peerArgs = [
  PEER,
  "--api-base-url",
  url,
  "--openapi-spec",
  DOCUMENT,
  "--headers",
  `Authorization:Bearer ${TOKEN}`,
  "--tools",
  "dynamic",
];
const SERVERS = {
  toolrail: {
    args: [CLI, "mcp"],
    call: { name: "read", arguments: { tool: "github_issues_list-labels-for-repo", args: place } },
  },
  // The peer's fastest mode to start, which like ours lists a few tools in place of 1,234.
  peer: {
    args: peerArgs,
    call: {
      name: "invoke-api-endpoint",
      arguments: { endpoint: "/repos/{owner}/{repo}/labels", method: "GET", params: place },
    },
  },
};
type Server = (typeof SERVERS)[keyof typeof SERVERS];

async function measureCalls({ args, call }: Server) {
  const client = await startBareClient(args, env);
  const run = (calls: number) =>
    Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (let done = 0; done < calls / AT_ONCE; done++) {
          if (!(await client.request("tools/call", call)).includes("label-1099"))
            throw new Error("A reply was not whole");
        }
      }),
    );
  await run(WARM_UP);
  const [before, started] = [await client.usage(), performance.now()];
  await run(CALLS);
  const [seconds, after] = [(performance.now() - started) / 1000, await client.usage()];
  await client.close();
  const cpu = after.userCPUTime + after.systemCPUTime - before.userCPUTime - before.systemCPUTime;
  return {
    calls_per_second: CALLS / seconds,
    cpu_ms_per_call: cpu / 1000 / CALLS,
    peak_mb: (after.maxRSS * 1024) / 1e6,
  };
}

async function measureStart({ args }: Server) {
  const started = performance.now();
  const client = await startBareClient(args, env);
  await client.request("tools/list");
  const start_ms = performance.now() - started;
  await client.close();
  return { start_ms };
}

function measureProcess(args: string[]) {
  const started = performance.now();
  execFileSync(process.execPath, args, { env: { TOOLRAIL_HOME: home } });
  return { search_ms: performance.now() - started };
}

/** Measures the two sides alternately, so that both see the same load. Returns the medians and their ratio. */
async function compare(rounds: number, ...sides: (() => Record<string, number> | Promise<Record<string, number>>)[]) {
  const samples = sides.map((): Record<string, number>[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [side, measure] of sides.entries()) samples[side]?.push(await measure());
  return Object.keys(samples[0]?.[0] ?? {}).map((measure) => {
    const [ours = 0, theirs = 0] = samples.map((all) => median(all.map((each) => each[measure] ?? 0)));
    return {
      measure,
      toolrail: Number(ours.toPrecision(4)),
      beside: Number(theirs.toPrecision(4)),
      ratio: Number((ours / theirs).toFixed(2)),
    };
  });
}

try {
  execFileSync(
    process.execPath,
    [CLI, "add", DOCUMENT, "--namespace", "github", "--base-url", url, "--auth-env", "TOKEN"],
    { env, stdio: "pipe" },
  );
  const { toolrail, peer } = SERVERS;
  console.table([
    ...(await compare(
      ROUNDS,
      () => measureCalls(toolrail),
      () => measureCalls(peer),
    )),
    ...(await compare(
      STARTS,
      () => measureStart(toolrail),
      () => measureStart(peer),
    )),
    ...(await compare(
      STARTS * 3,
      () => measureProcess([CLI, "search", "close an issue"]),
      () => measureProcess(["-e", "0"]),
    )),
  ]);
  console.log(
    `A reply is ${REPLY.length} bytes. Search is beside node -e 0. The load average is ${loadavg()[0]?.toFixed(1)}.`,
  );
} finally {
  service.close().closeAllConnections();
  rmSync(home, { recursive: true });
}
