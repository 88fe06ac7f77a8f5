import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startGitea } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { project } from "../test/project.ts";

test("the manual's on_success command opens a pull request on Gitea, with the report", async () => {
  const { url, user, token, stop } = await startGitea();
  onTestFinished(stop);
  const api = async (path, body) => {
    const headers = { authorization: `token ${token}`, "content-type": "application/json" };
    return (
      await fetch(`${url}/api/v1/${path}`, { headers, method: body ? "POST" : "GET", body: JSON.stringify(body) })
    ).json();
  };
  await api("user/repos", { name: "site" });
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/loops.md"), "utf8");
  const [, on_success] = /^on_success: \|\n(.*?)```/ms.exec(manual);
  const it = project({ name: "Q&A + more", agent: "touch done", on_success });
  it.git("remote", "add", "origin", `${url}/${user}/site.git`);
  it.git("config", "http.extraHeader", `Authorization: token ${token}`);
  it.git("push", "--quiet", "origin", "main");
  await vi.waitUntil(async () => !(await api(`repos/${user}/site`)).empty, { timeout: 30_000 });
  const variables = { GITEA_URL: url, GITEA_REPO: `${user}/site`, GITEA_TOKEN: token };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());

  const result = await it.run();
  expect([result.ok, result.warnings]).toEqual([true, undefined]);
  expect(await api(`repos/${user}/site/pulls`)).toMatchObject([
    { title: "Q&A + more", head: { ref: result.data.branch }, base: { ref: "main" }, body: it.report(result) },
  ]);
}, 120_000);
