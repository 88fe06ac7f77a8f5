import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startShop } from "@toolrail/example-shop";
import { startPostgres } from "@toolrail/testing/postgres";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { OPERATOR, serverWith } from "./test-utils.ts";

export const DATABASES = ["SQLite", "PostgreSQL"] as const;

/** The token of the second operator, kim. */
export const KIM = "the-token-of-the-second-operator";
/** How long a step may take. A passing test never waits this long, and a busy machine may need it. */
export const PATIENCE = { timeout: 90_000 };

/** Counts the clicks that land on a button while it says that it takes them. */
const COUNT_PRESSES = `window.presses = 0;
addEventListener("click", ({ target }) => (presses += target.matches("button:not([aria-disabled=true])")), true);`;

type ConsoleOptions = {
  database?: (typeof DATABASES)[number];
  config?: object;
  files?: object;
  env?: Record<string, string>;
};

/** Call it once in a test file. The file's tests share one Chromium and one PostgreSQL, each started at its first use. */
export function useConsole() {
  let browser: Promise<Browser> | undefined;
  let postgres: ReturnType<typeof startPostgres> | undefined;
  afterAll(async () => {
    await Promise.all([(await browser)?.close(), (await postgres)?.stop()]);
  });

  /** Signs in on a page of its own. The test fails if the page throws or asks another host for anything. */
  async function signIn(url: string, hash: string, token: string): Promise<Page> {
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    browser ??= chromium.launch({ executablePath });
    const page = await (await browser).newPage({ viewport: { width: 1200, height: 760 } });
    page.setDefaultTimeout(PATIENCE.timeout);
    await page.addInitScript(COUNT_PRESSES);
    const problems: string[] = [];
    page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
    page.on("pageerror", (error) => problems.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(`${url}/#${hash}`);
    await page.getByLabel("Operator token").fill(token);
    await page.keyboard.press("Enter");
    return page;
  }

  /** A server with the example shop. Each call of `open` is another operator's browser. */
  return async function startConsole({ database, config, files, env }: ConsoleOptions = {}) {
    const shop = await startShop();
    onTestFinished(shop.close);
    if (database === "PostgreSQL") postgres ??= startPostgres();
    const TOOLRAIL_DATABASE_URL = database === "PostgreSQL" ? await (await postgres)?.emptyUrl() : undefined;
    const callers = { kim: { token_env: "KIM", role: "operator" } };
    const server = await serverWith(
      { "config.yaml": { callers, ...config }, ...files },
      {
        env: { KIM, SHOP_TOKEN: shop.token, PATH: process.env.PATH, TOOLRAIL_DATABASE_URL, ...env },
      },
    );
    await server.home.add(`${shop.url}/openapi.yaml`, { namespace: "shop", authEnv: "SHOP_TOKEN" });
    return {
      ...server,
      shop,
      open: (hash = "", token = OPERATOR) => signIn(server.url, hash, token),
      asAgent: (tool: string, args?: object) => server.home.gateway.call({ tool, args }, { caller: "buyer" }),
    };
  };
}

/** Buttons pause whenever the page moves, which may be just after the test has seen one ready. A person would press again. */
async function untilPressed(button: Locator, press: () => Promise<unknown>): Promise<void> {
  const countPresses = () => button.page().evaluate("presses");
  const before = await countPresses();
  do {
    await button.click({ trial: true });
    await press();
  } while ((await countPresses()) === before);
}

/** Clicks twice at the same spot, whatever is there by then. The browser is not told that it is a double click. */
export async function clickTwice(button: Locator, gapMilliseconds: number): Promise<void> {
  await untilPressed(button, async () => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await button.boundingBox()) ?? {};
    const click = () => button.page().mouse.click(x + width / 2, y + height / 2);
    // The second click does not wait for the first, so that a loaded machine does not stretch the gap.
    await Promise.all([click(), sleep(gapMilliseconds).then(click)]);
  });
}

/** Presses Enter on a button once it takes presses. */
export async function pressButton(scope: Page | Locator, name: string | RegExp): Promise<void> {
  const button = scope.getByRole("button", { name, exact: true });
  await untilPressed(button, () => button.press("Enter"));
}

/** Checks that the page fits a phone. With `SCREENSHOTS` set to a folder, saves it wide and narrow, light and dark. */
export async function checkLayout(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  for (const width of [390, 1200]) {
    await page.setViewportSize({ width, height: 760 });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    if (!folder) continue;
    await page.evaluate("scrollTo(0, 0)");
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${width}-${colorScheme}.png`), fullPage: true });
    }
  }
}
