// Times the console's pages in Chromium, on the built server, over 10,000 real tools and 100,000 writes. Needs Linux.

import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import type { Readable } from "node:stream";
import { CLI } from "@toolrail/testing/cli";
import { chromium, type Locator } from "playwright-core";
import { median } from "./common/quantile.ts";
import { fillHome, SIZES } from "./console/fill-home.ts";

const RUNS = Number(process.argv[2] ?? 5);
const TOKEN = "the-operator-token-of-the-benchmark";

const home = await fillHome();
const env = { TOOLRAIL_HOME: home.folder, TOOLRAIL_OPERATOR_TOKEN: TOKEN };
const server = fork(CLI, ["serve", "--port", "0"], { env, execArgv: [], stdio: ["ignore", "pipe", "ignore", "ipc"] });
const { url } = JSON.parse(String(await once(server.stdout as Readable, "data"))).data;
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
page.setDefaultTimeout(120_000);
const samples = new Map<string, { elapsed: number; cpu: number }[]>();

try {
  await page.goto(url);
  await page.getByLabel("Operator token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await page.locator(".waiting[href='#connections']").first().waitFor();
  for (let run = 0; run < RUNS; run++) await visitPages();
} finally {
  await browser.close();
  server.kill();
  home.close();
}

const sizes = Object.entries(SIZES).map(([name, count]) => `${count.toLocaleString("en")} ${name}`);
console.log(`${sizes.join(", ")}. Medians of ${RUNS} visits, at a load average of ${loadavg()[0]?.toFixed(1)}.\n`);
console.log("| Step | Time | Server's CPU |\n|---|---|---|");
for (const [name, each] of samples) {
  const cell = (key: "elapsed" | "cpu") => `${Math.round(median(each.map((one) => one[key])) / 10) * 10} ms`;
  console.log(`| ${name} | ${cell("elapsed")} | ${cell("cpu")} |`);
}

async function visitPages(): Promise<void> {
  // Playwright's own click first waits for the element to stand still, which is not the page's time.
  const click = (selector: string) => () => page.locator(selector).first().dispatchEvent("click");
  const open = (name: string) => click(`header a[href="#${name}"]`);
  const fill = (label: string, text: string) => () => page.locator(`[aria-label="${label}"]`).fill(text);
  const find = (selector: string) => page.locator(`main ${selector}`);
  const row = (name: string) => `a.choice[href^="#${name}/"]`;

  await open("now")();
  await time("Reload the first page", () => page.reload(), find(".waiting"));
  await time("Then, until it shows the missing credentials", async () => {}, find(".waiting[href='#connections']"));
  await time("Open Approvals", open("approvals"), find(".target pre:not(.quiet)"));
  await time("Open Writes", open("writes"), find(row("writes")));
  await time(
    "Show older writes",
    click("button:text('Older')"),
    find("button:text('Newer'):enabled"),
    find(row("writes")),
  );
  await time("Open a write", click(row("writes")), find(".detail .facts"));
  await time("Search writes by caller", fill("Caller", "agent-3"), find(`li:nth-child(50) a:has-text("agent-3")`));
  await time("Then by a tool that it never used", fill("Tool", "notes_deleteNote"), find(":text('No write matches')"));
  await time("Open Scripts", open("scripts"), find(row("scripts")));
  await time("Open Loops", open("loops"), find(row("loops")));
  await time("Open a run", click(row("loops")), find(".timeline"));
  await time("Open Tools", open("tools"), find(".choices li"));
  await time("Show 50 more tools", click("button:text('Show more')"), find(".choices li:nth-child(51)"));
  await time("Search tools", fill("Search", "create an invoice"), find(".choices li:nth-child(30):last-child"));
  await time("Open a tool's form", click(".choices a"), find(".call-bar"));
  await time("Open Grades", open("grades"), find("[aria-label=Filter]"));
  await time("Filter grades", fill("Filter", "no such name"), find(":text('worst first: 0')"));
  await time("Open Changes, with one held", open("changes"), find("ins"));
  await time("Open Connections", open("connections"), find(":text('missing credential')"));
}

async function time(name: string, act: () => Promise<unknown>, ...shown: Locator[]): Promise<void> {
  const [started, cpu] = [performance.now(), readServerCpu()];
  await act();
  for (const each of shown) await each.first().waitFor();
  const sample = { elapsed: performance.now() - started, cpu: readServerCpu() - cpu };
  samples.set(name, [...(samples.get(name) ?? []), sample]);
}

/** User and system time in milliseconds. Linux counts them in hundredths of a second. */
function readServerCpu(): number {
  const [user, system] =
    readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ").at(-1)?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) * 10;
}
