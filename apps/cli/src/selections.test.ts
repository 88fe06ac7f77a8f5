import { CLI, cliIn, serve, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { expect, test } from "vitest";

const LONG = "listEveryArchivedNoteOfEveryMemberOfTheTeamByDate";
const get = { description: "List notes", method: "GET", path: "/notes" };

async function setUp() {
  const { url } = await serve(() => ({ json: ["a note"] }));
  return tempFolder({
    "catalog/n.json": { namespace: "n", base_url: url, tools: { list: get, [LONG]: get } },
    "config.yaml": { selections: { short: "n_list", all: ["n"], idle: ["n_lsit"] } },
  });
}

test("mcp --selection --direct serves the selection under its own names", async () => {
  const args = [CLI, "mcp", "--selection", "short", "--direct"];
  const { client, use } = await connectMcp("1.x", {
    command: process.execPath,
    args,
    env: { TOOLRAIL_HOME: await setUp() },
  });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["n_list", "next"]);
  expect((await use("n_list", {})).data).toEqual(["a note"]);
});

test.each([
  [["--selection", "shrot"], "did you mean short?"],
  [["--selection", "idle"], "matches no tool"],
  [["--selection", "all", "--direct"], `${LONG}: { name: listEveryArchivedNoteOfEveryOfTheTeamByDate }`],
])("mcp %j does not start, and says why in the client's log", async (flags, message) => {
  const run = await cliIn(await setUp())("mcp", ...flags);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test("a person can look through a selection", async () => {
  const { result } = await cliIn(await setUp())("list", "--selection", "short");
  expect(result.data).toMatchObject([{ name: "n_list" }]);
});
