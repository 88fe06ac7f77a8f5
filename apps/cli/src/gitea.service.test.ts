import { cliIn, startGitea, tempFolder } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { afterAll, beforeAll, expect, test } from "vitest";

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

test.each(SDK_LINES)("an agent on SDK %s files an issue in a real Gitea", async (line) => {
  const home = tempFolder({ ".env": `TOOLRAIL_GITEA_TOKEN=${gitea.token}` });
  const toolrail = cliIn(home);
  const { result: added } = await toolrail("add", `${gitea.url}/swagger.v1.json`);
  expect(added.data).toMatchObject({
    namespace: "gitea",
    credentials: [{ is_set: true, sent_to: [gitea.url] }],
    problem_count: 0,
  });
  expect(added.data.tools).toBeGreaterThan(450);

  const { use } = await connectMcp(line, (await toolrail("mcp", "--print-config")).result.mcpServers.toolrail);
  const find = async (query, name) => {
    const { data } = await use("search", { query });
    expect(data.map((hit) => hit.name)).toContain(name);
    return name;
  };

  const place = { owner: gitea.user, repo: `site-${line}` };
  const createRepo = await find("create a repository", "gitea_createCurrentUserRepo");
  expect(await use("call", { tool: createRepo, args: { name: place.repo } })).toMatchObject({ status: 201 });
  const createIssue = await find("create an issue", "gitea_issueCreateIssue");
  const { data: issue } = await use("call", { tool: createIssue, args: { ...place, title: "It is broken" } });

  const { error } = await use("read", { tool: "gitea_issueListIssues", args: { ...place, state: "opne" } });
  expect(error.corrected_example).toEqual({ ...place, state: "open" });
  const listed = await use("read", {
    tool: "gitea_issueListIssues",
    args: error.corrected_example,
    select: "[].number",
  });
  expect(listed.data).toEqual([issue.number]);

  const getIssue = await find("get an issue", "gitea_issueGetIssue");
  expect((await use("read", { tool: getIssue, args: { ...place, index: issue.number } })).data.title).toBe(
    "It is broken",
  );
});
