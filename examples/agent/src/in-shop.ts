import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Agent, connectModel, createAgent, type Model } from "@toolrail/agent";
import { startMockModel } from "@toolrail/example-mock-model";
import { startShop } from "@toolrail/example-shop";
import { openHome } from "@toolrail/home";
import { script } from "./script.ts";

/** Runs `use` with an agent whose catalog is a fresh shop, and prints its result. */
export async function inShop(use: (agent: Agent) => Promise<{ ok: boolean }>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "toolrail-agent-"));
  const [shop, mock] = await Promise.all([startShop(), startMockModel(script)]);
  const home = openHome({ folder, env: { SHOP_TOKEN: shop.token } });
  const yours = openHome();

  async function model(): Promise<Model> {
    if (!process.env.MODEL) return connectModel({ provider: "anthropic", model: "mock", base_url: mock.url });
    const found = await yours.model(process.env.MODEL);
    if (found.ok) return found.data;
    throw new Error(`${found.error.message}. ${found.error.next_step}`);
  }

  const agent = createAgent({ gateway: home.gateway, model, folder: home.paths.data });
  try {
    const added = await home.add(`${shop.url}/openapi.yaml`, { namespace: "shop", authEnv: "SHOP_TOKEN" });
    const result = added.ok ? await use(agent) : added;
    console.log(JSON.stringify(result, null, 2));
    process.exitCode = result.ok ? 0 : 1;
  } finally {
    agent.close();
    mock.close();
    await Promise.all([home.close(), yours.close(), shop.close()]);
    rmSync(folder, { recursive: true });
  }
}
