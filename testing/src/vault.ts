import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serviceBinary } from "./service-binary.ts";
import { freePort, runService } from "./service-process.ts";

type Vault = {
  /** The base URL of the API, which ends in `/v1`. */
  url: string;
  /** The URL of the OpenAPI document, which is empty without the token. */
  document: string;
  token: string;
  /** Calls Vault directly, as another client would. */
  api(method: string, path: string, body?: unknown): Promise<{ status: number; data: unknown }>;
  stop(): Promise<void>;
};

/** Starts Vault in development mode on a free loopback port, with a root token and a key-value engine at `secret/`. */
export async function startVault(): Promise<Vault> {
  const binary = serviceBinary("vault");
  const folder = await mkdtemp(join(tmpdir(), "toolrail-vault-"));
  const removeFolder = () => rm(folder, { recursive: true, force: true });
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/v1`;
  const token = randomUUID();
  const api: Vault["api"] = async (method, path, body) => {
    const response = await fetch(url + path, {
      method,
      headers: { "x-vault-token": token },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, data: text ? JSON.parse(text) : undefined };
  };
  const stopServer = await runService({
    command: [
      binary,
      "server",
      "-dev",
      "-dev-no-store-token",
      `-dev-root-token-id=${token}`,
      `-dev-listen-address=${address}`,
    ],
    sandbox: { cwd: folder, env: { HOME: folder, CHECKPOINT_DISABLE: "1", OPTOUT_LICENSE_REPORTING: "true" } },
    signal: "KILL",
    // The key-value engine is mounted after the server reports that it is healthy.
    isUp: async () => (await api("GET", "/secret/config")).status === 200,
  }).catch(async (error) => {
    await removeFolder();
    throw error;
  });
  return {
    url,
    document: `${url}/sys/internal/specs/openapi`,
    token,
    api,
    stop: () => stopServer().then(removeFolder),
  };
}
