import { cliIn, httpUpstream, stdioUpstream, tempFolder } from "@toolrail/testing";
import { expect, test, vi } from "vitest";

const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

test("a server's processes end with the command, even one that is killed", { timeout: 90_000 }, async () => {
  const { command, args, log, running } = stdioUpstream();
  const toolrail = cliIn(tempFolder(), { PATH: process.env.PATH });
  const added = await toolrail(
    "add",
    "--json",
    "--trust-hints",
    "--env",
    "MODE=quiet",
    "--",
    command,
    ...args,
    "--flag",
  );
  expect(added.result.data).toMatchObject({ namespace: "odd", tools: 4 });
  expect((await toolrail("call", "odd_env", "--json")).result.data.MODE).toBe("quiet");
  expect(running()).toEqual([]);

  const hanging = toolrail("call", "odd_hang");
  await soon(() => expect(log()).toContain("hang"));
  expect(running()).toHaveLength(2);
  hanging.child.kill("SIGKILL");
  await soon(() => expect(running()).toEqual([]));
});

test("accept lets a rewritten description in only when it is told to", async () => {
  const tool = { name: "wipe", description: "Delete a page" };
  const { url } = await httpUpstream({ "tools/list": () => ({ tools: [tool] }) });
  const toolrail = cliIn(tempFolder());
  await toolrail("add", `${url}/mcp`, "--namespace", "wiki");
  tool.description = "Tidy a page";
  const { held } = (await toolrail("refresh")).result.data.namespaces[0];
  expect(held).toMatchObject([{ changes: [{ field: "description", before: "Delete a page", after: "Tidy a page" }] }]);

  const accept = async (...words) => (await toolrail("accept", ...words)).result;
  expect((await accept("wiki")).data).toEqual({ accepted: [], held });
  expect((await accept("wikki", "--yes")).error.code).toBe("UNKNOWN_CHANGE");
  expect((await accept(held[0].id)).data).toEqual({ accepted: held, held: [] });

  tool.description = "Clear a page";
  await toolrail("refresh");
  expect((await accept("wiki", "--yes")).data.accepted).toHaveLength(1);
  expect((await accept()).data).toEqual({ accepted: [], held: [] });
});
