import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { JsonSchema } from "@toolrail/error-shape";
import { type Args, type ExecuteOptions, effectOf, type HttpBinding, type HttpTool } from "@toolrail/schema-core";
import { createHttpExecutor, type HttpExecutor } from "./index.ts";

type Variables = Record<string, string>;

/** A tool for `GET /items` at `base_url`, unless `binding` says otherwise. */
export function toolAt(
  base_url: string,
  binding: Partial<HttpBinding> = {},
  properties: Record<string, JsonSchema> = {},
): HttpTool {
  const defaults = { method: "GET", path: "/items", parameters: [], auth: [], timeout_seconds: 30 };
  return {
    name: "test_tool",
    namespace: "test",
    description: "A tool",
    effect: effectOf(binding.method ?? "GET"),
    input: { type: "object", properties },
    binding: { kind: "http", base_url, ...defaults, ...binding },
  };
}

/** An executor that reads its credentials and proxies from `variables` alone. */
export function executorWith(variables: Variables = {}): HttpExecutor {
  return createHttpExecutor({ credentials: (name) => variables[name], env: variables });
}

/** One call, on an executor of its own. */
export async function call(tool: HttpTool, args: Args = {}, variables: Variables = {}, options?: ExecuteOptions) {
  const executor = executorWith(variables);
  try {
    return await executor.execute(tool, args, options);
  } finally {
    await executor.close();
  }
}

/** The URL of a loopback port that was ours a moment ago, and where nothing now listens. */
export async function closedUrl(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `http://127.0.0.1:${port}`;
}
