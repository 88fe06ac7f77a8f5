// Times the design checks, with their searches, on GitHub's document and on namespaces several times its size.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { material } from "./common/material.ts";

type Paths = Record<string, Record<string, { operationId: string; summary: string }>>;

const github: { paths: Paths } = JSON.parse(
  readFileSync(join(material("@octokit/openapi"), "generated/api.github.com.json"), "utf8"),
);

/** Copies share all their words but one, which is the hardest case for a search. */
function copyOfPaths(copy: number): [string, Paths[string]][] {
  if (copy === 0) return Object.entries(github.paths);
  return Object.entries(structuredClone(github.paths)).map(([path, operations]) => {
    for (const operation of Object.values(operations).filter(({ operationId }) => operationId)) {
      operation.operationId += `-${copy}`;
      operation.summary += ` in zone${"abcdefghijklmnop"[copy]}`;
    }
    return [`/zone${copy}${path}`, operations];
  });
}

for (const copies of [1, 4, 16]) {
  const folder = mkdtempSync(join(tmpdir(), "toolrail-design-"));
  const paths = Object.fromEntries(Array.from({ length: copies }, (_, copy) => copyOfPaths(copy)).flat());
  mkdirSync(join(folder, "catalog"));
  writeFileSync(join(folder, "catalog/github.json"), JSON.stringify({ ...github, paths }));
  const home = openHome({ folder, env: {} });
  await home.gateway.namespaces();

  const [started, cpu] = [performance.now(), process.cpuUsage()];
  const { data = [] } = await home.grade("github", { offline: true });
  const [elapsed, { user, system }] = [performance.now() - started, process.cpuUsage(cpu)];
  console.log({
    tools: data.length,
    findings: data.flatMap(({ findings }) => findings).length,
    seconds: Number((elapsed / 1000).toFixed(2)),
    cpu_ms_per_tool: Number(((user + system) / 1000 / data.length).toFixed(2)),
    load: loadavg()[0]?.toFixed(1),
  });
  await home.close();
  rmSync(folder, { recursive: true });
}
