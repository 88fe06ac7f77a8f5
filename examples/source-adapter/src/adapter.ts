import { isRecord } from "@toolrail/error-shape";
import { type Adapter, readDocument } from "@toolrail/schema-core";
import { createRpcExecutor } from "./executor.ts";
import { loadMethods } from "./source.ts";

/** JSON-RPC services, for a schema file's `json_rpc` key. Register it with `openHome({ adapters: [rpcAdapter] })`. */
export const rpcAdapter: Adapter = {
  key: "json_rpc",
  title: "a list of JSON-RPC methods",
  revision: "1",
  unsupportedKeys: () => ["headers", "idempotency", "origins", "timeout_seconds"],
  importer: async (file, service) => loadMethods(await readDocument(file), service),
  executor: ({ credentials }) => createRpcExecutor(credentials),

  async detect(input) {
    if (input.kind !== "document") return undefined;
    const { document } = input;
    if (!isRecord(document.value) || !isRecord(document.value.methods)) return undefined;
    // The URL is copied into the schema file, so that no later version of the document can move the credential.
    const settings = { namespace: "rpc", base_url: document.value.url };
    const copy = JSON.stringify(document.value);
    return { proposals: [{ settings, copy, load: (_, service) => loadMethods(document, service) }] };
  },

  async refresh({ from, service }, host) {
    const document = await host.readDocument(from, { auth: service.refresh_auth, tls: service.tls });
    return { copy: JSON.stringify(document.value), loaded: await loadMethods(document, service) };
  },
};
