import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { certificate } from "./certificate.ts";
import { serviceBinary } from "./service-binary.ts";
import { freePort, runService } from "./service-process.ts";

type Api = (method: string, path: string, body?: unknown) => Promise<{ status: number; data: unknown }>;

type Kubernetes = {
  /** The documents are at `/openapi/v2` and `/openapi/v3/api/v1`, and need the token. */
  url: string;
  token: string;
  /** The path of the authority that signed the server's certificate. */
  ca: string;
  /** Calls the API server directly, as another client would. A PATCH is sent as a merge patch. */
  api: Api;
  stop(): Promise<void>;
};

/**
 * Starts etcd, the Kubernetes API server and the controllers that carry out cascading deletes and update statuses, on
 * free loopback ports. There are no nodes. It takes several seconds, so share one in `beforeAll`.
 */
export async function startKubernetes(): Promise<Kubernetes> {
  const folder = await mkdtemp(join(tmpdir(), "toolrail-kubernetes-"));
  const stops = [() => rm(folder, { recursive: true, force: true, maxRetries: 3 })];
  const stop = async () => {
    for (const stopOne of stops.toReversed()) await stopOne();
  };
  const start = async (program: string, flags: Record<string, string | number>, isUp: () => Promise<boolean>) => {
    const command = [serviceBinary(program), ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)];
    stops.push(await runService({ command, sandbox: { cwd: folder, env: { HOME: folder } }, signal: "KILL", isUp }));
  };

  try {
    const [etcd, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
    const etcdFlags = {
      "listen-client-urls": etcd,
      "advertise-client-urls": etcd,
      "listen-peer-urls": peer,
      "initial-advertise-peer-urls": peer,
      "initial-cluster": `default=${peer}`,
    };
    await start("etcd", etcdFlags, async () => (await fetch(`${etcd}/health`)).ok);

    const port = await freePort();
    const url = `https://127.0.0.1:${port}`;
    const token = randomUUID();
    const api = createApi(url, token);
    await writeCredentials(folder, url, token);
    const serverFlags = {
      "etcd-servers": etcd,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": port,
      "endpoint-reconciler-type": "none",
      "tls-cert-file": certificate("server"),
      "tls-private-key-file": certificate("server-key"),
      "token-auth-file": "tokens.csv",
      "service-cluster-ip-range": "10.96.0.0/24",
      "service-account-key-file": "service-account.key",
      "service-account-signing-key-file": "service-account.key",
      "service-account-issuer": url,
    };
    await start("kube-apiserver", serverFlags, async () => (await api("GET", "/readyz")).status === 200);

    const controllerFlags = {
      kubeconfig: "kubeconfig.json",
      "secure-port": 0,
      "leader-elect": "false",
      controllers: "deployment,replicaset,namespace,garbagecollector",
    };
    // It serves no health check, and acts on whatever was asked before it started.
    await start("kube-controller-manager", controllerFlags, async () => true);
    return { url, token, ca: certificate("ca"), api, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function writeCredentials(folder: string, server: string, token: string): Promise<void> {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const kubeconfig = {
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "test", user: "admin" } }],
    clusters: [{ name: "test", cluster: { server, "certificate-authority": certificate("ca") } }],
    users: [{ name: "admin", user: { token } }],
  };
  await writeFile(join(folder, "service-account.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  await writeFile(join(folder, "tokens.csv"), `${token},admin,1,system:masters\n`);
  await writeFile(join(folder, "kubeconfig.json"), JSON.stringify(kubeconfig));
}

function createApi(url: string, token: string): Api {
  const ca = readFileSync(certificate("ca"));
  return async (method, path, body) => {
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const headers = { authorization: `Bearer ${token}`, "content-type": type };
    const sent = request(url + path, { method, headers, ca, agent: false }).end(JSON.stringify(body));
    const [response] = (await once(sent, "response")) as [IncomingMessage];
    const reply = await text(response);
    const isJson = response.headers["content-type"]?.includes("json");
    return { status: response.statusCode ?? 0, data: isJson ? JSON.parse(reply) : reply };
  };
}
