import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startGitea } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { serverWith } from "./test-utils.ts";

const PASSWORD = "a-password-for-tests-1A";
const tokenOf = (user) => `the-toolrail-token-of-${user}`;
const text = { type: "string" };
const TOOLS = {
  repo: {
    description: "Get a repository",
    method: "GET",
    path: "/repos/{owner}/{repo}",
    params: { owner: text, repo: text },
  },
  report: {
    description: "Open an issue",
    method: "POST",
    path: "/repos/tester/shared/issues",
    params: { title: text },
  },
};

test("Chromium signs two Gitea users in through one server, and each agent acts as its own", async () => {
  const gitea = await startGitea();
  onTestFinished(gitea.stop);
  const headers = { authorization: `Bearer ${gitea.token}`, "content-type": "application/json" };
  const post = async (path, body) =>
    (await fetch(`${gitea.url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  const callers = { ann: { token_env: "ANN" }, bo: { token_env: "BO" } };
  const { url, home } = await serverWith(
    { "config.yaml": { callers }, "catalog/.keep": "" },
    { env: { ANN: tokenOf("ann"), BO: tokenOf("bo") } },
  );

  await post("/user/repos", { name: "shared" });
  const application = { name: "Toolrail", redirect_uris: [`${url}/connect/callback`], confidential_client: false };
  const auth = {
    type: "oauth2",
    flow: "authorization_code",
    authorization_url: `${gitea.url}/login/oauth/authorize`,
    token_url: `${gitea.url}/login/oauth/access_token`,
    client_id: (await post("/user/applications/oauth2", application)).client_id,
    per_caller: true,
  };
  const tools = { ...TOOLS, cached: { ...TOOLS.repo, cache_seconds: 600 } };
  writeFileSync(
    join(home.paths.catalog, "git.json"),
    JSON.stringify({ namespace: "git", base_url: `${gitea.url}/api/v1`, auth, tools }),
  );

  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const agents = {};
  for (const user of ["ann", "bo"]) {
    await post("/admin/users", {
      username: user,
      email: `${user}@example.com`,
      password: PASSWORD,
      must_change_password: false,
    });
    await post(`/admin/users/${user}/repos`, { name: "diary", private: true });
    const { use } = await connectMcp("2.x", { url: `${url}/mcp`, token: tokenOf(user) });
    agents[user] = (tool, args) => use("call", { tool: `git_${tool}`, args });

    const page = await browser.newPage();
    await page.goto((await agents[user]("report", { title: "Too early" })).error.login_url);
    await page.getByLabel("Toolrail token").fill(tokenOf(user));
    await page.keyboard.press("Enter");
    await page.locator("#user_name").fill(user);
    await page.locator("#password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await page.locator("#authorize-app").click();
    await page.getByText(`${user} can now use git`).waitFor();
  }

  for (const [user, other] of [
    ["ann", "bo"],
    ["bo", "ann"],
  ]) {
    expect((await agents[user]("report", { title: `From ${user}` })).data.user.login).toBe(user);
    const diary = { owner: user, repo: "diary" };
    await agents[user]("cached", diary);
    expect(await agents[user]("cached", diary)).toMatchObject({ cached: true, data: { private: true } });
    for (const tool of ["repo", "cached"]) expect((await agents[other](tool, diary)).error.status).toBe(404);
  }
}, 240_000);
