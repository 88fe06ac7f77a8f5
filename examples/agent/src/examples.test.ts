import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { startMockModel } from "@toolrail/example-mock-model";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { script } from "./script.ts";

async function run(file, env = {}) {
  const args = ["--conditions=@toolrail/source", "--import", "tsx", join(import.meta.dirname, file)];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  return { ...JSON.parse(stdout), stderr };
}

test("the agent recovers from a wrong call, and places the order", async () => {
  const { data, stderr } = await run("order.ts");
  expect(stderr).toMatch(/✗ shop_addCartItem INVALID_ARGUMENT.*✓ shop_addCartItem/s);
  expect(data.answer).toBe("I placed order_1 for $33.00.");
});

test("the eval set runs, on the model that MODEL names", async () => {
  const server = await startMockModel(script);
  onTestFinished(server.close);
  const models = { mine: { provider: "openai", model: "named", base_url: server.url } };
  const { data, warnings } = await run("eval.ts", {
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
