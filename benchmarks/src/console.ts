// Times the console's pages in Chromium, on the built server, over 10,000 real tools that all have a stored grade.

import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { loadavg } from "node:os";
import type { Readable } from "node:stream";
import { openHome } from "@toolrail/home";
import { CLI } from "@toolrail/testing/cli";
import { chromium, type Locator } from "playwright-core";
import { median } from "./common/quantile.ts";
import { homeWith } from "./search/homes.ts";

const RUNS = 5;
const TOKEN = "the-operator-token-of-the-benchmark";

const folder = homeWith(10_000);
const tools = await storeRecords();
const env = { TOOLRAIL_HOME: folder, TOOLRAIL_OPERATOR_TOKEN: TOKEN };
const server = fork(CLI, ["serve", "--port", "0"], { env, execArgv: [], stdio: ["ignore", "pipe", "ignore", "ipc"] });
const { url } = JSON.parse(String(await once(server.stdout as Readable, "data"))).data;
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
const link = (name: string) => page.locator(`header a[href="#${name}"]`);
const times = new Map<string, number[]>();

try {
  await page.goto(url);
  await page.getByLabel("Operator token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await page.locator(".waiting").first().waitFor({ timeout: 120_000 });
  for (let run = 0; run < RUNS; run++) await visitPages();
} finally {
  await browser.close();
  server.kill();
}
const medians = [...times].map(([name, each]) => [name, Math.round(median(each))]);
console.log({ tools, load: loadavg()[0], median_ms: Object.fromEntries(medians) });

async function visitPages(): Promise<void> {
  const [listed, graded] = [page.locator(".choices li"), page.locator("details")];
  await link("now").click();
  await time("first page, from a reload", () => page.reload(), page.getByText("buyer asks"));
  await time("then its missing credentials", async () => {}, page.locator(".waiting[href='#connections']"));
  await time("tools", () => link("tools").click(), listed);
  await time("more tools", () => page.getByText("Show more").click(), listed.nth(50));
  await time("search", () => page.getByLabel("Search").fill("create an invoice"), listed.nth(30), "detached");
  await time("a tool's form", () => listed.first().click(), page.locator(".call-bar"));
  await time("grades", () => link("grades").click(), page.getByLabel("Filter"));
  await time("filter grades", () => page.getByLabel("Filter").fill("no such name"), graded, "detached");
  await time("changes", () => link("changes").click(), page.getByText("No change is waiting"));
  await time("connections", () => link("connections").click(), page.getByText("Sign-ins"));
}

async function time(name: string, act: () => Promise<unknown>, shown: Locator, state?: "detached"): Promise<void> {
  const started = performance.now();
  await act();
  await shown.first().waitFor({ state });
  times.set(name, [...(times.get(name) ?? []), performance.now() - started]);
}

/** Stores a waiting approval, and a grade for each tool. The grades are made up, since grading would call the real APIs. */
async function storeRecords(): Promise<number> {
  const home = openHome({ folder, env: {} });
  const listed = await home.gateway.definitions({ limit: Number.MAX_SAFE_INTEGER });
  if (!listed.ok) throw new Error(listed.error.message);
  const finding = { code: "NO_EXAMPLE", source: "design", message: "It has no example", fix: "Add one." } as const;
  const grades = (listed.data ?? []).map(({ name }) => ({
    ...({ name, grade: "B", score: 4, pretest: "passed", reason: "It gave real data", tool_hash: "" } as const),
    findings: [finding, finding],
    evidence: { code: "OK", calls: [], values_hash: "" },
    graded_at: new Date().toISOString(),
  }));
  await home.database.stores.grades.put(grades);
  await home.database.stores.approvals.ask(
    {
      id: "a_1",
      caller: "buyer",
      fingerprint: "1",
      secret: "1",
      question: { calls: [{ tool: "shop_cancel", args: {} }] },
    },
    3600,
  );
  await home.close();
  return grades.length;
}
