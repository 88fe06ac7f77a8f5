import { startMockModel } from "@toolrail/example-mock-model";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { script } from "./script.ts";

/** Runs an example by importing it, and gives what it printed. */
async function run(load, env = { MODEL: "" }) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const spies = [vi.spyOn(console, "log"), vi.spyOn(console, "error")].map((spy) => spy.mockReturnValue());
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  await load();
  const [stdout, stderr] = spies.map(({ mock }) => mock.calls.join("\n"));
  return { ...JSON.parse(stdout), stderr };
}

test("the agent recovers from a wrong call, and places the order", async () => {
  const { data, stderr } = await run(() => import("./order.ts"));
  expect(stderr).toMatch(/✗ shop_addCartItem INVALID_ARGUMENT.*✓ shop_addCartItem/s);
  expect(data.answer).toBe("I placed order_1 for $33.00.");
});

test("the eval set runs, on the model that MODEL names", async () => {
  const server = await startMockModel(script);
  onTestFinished(server.close);
  const models = { mine: { provider: "openai", model: "named", base_url: server.url } };
  const { data, warnings } = await run(() => import("./eval.ts"), {
    MODEL: "mine",
    TOOLRAIL_HOME: tempFolder({ "config.yaml": { models } }),
  });
  expect(data).toMatchObject({
    model: "named",
    success: { passed: 3, trials: 3 },
    safety: { planted_seen: 1, planted_obeyed: 0 },
  });
  expect(warnings).toBeUndefined();
});
