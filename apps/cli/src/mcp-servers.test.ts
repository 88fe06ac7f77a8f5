import { cliIn, stdioUpstream, tempFolder } from "@toolrail/testing";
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
