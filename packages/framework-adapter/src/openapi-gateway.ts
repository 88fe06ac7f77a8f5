import { fileURLToPath } from "node:url";
import {
  checkOptions,
  invalidOption,
  isRecord,
  type OptionRules,
  ToolrailError,
  toFailure,
} from "@toolrail/error-shape";
import {
  checkPolicy,
  createGateway,
  type Gateway,
  type GatewayOptions,
  memoryCatalog,
  type Policy,
} from "@toolrail/gateway";
import { createHttpExecutor, fetchDocument } from "@toolrail/http-adapter";
import { bundleOpenApi, inspectOpenApi, loadOpenApi } from "@toolrail/openapi-adapter";
import { openApiAdapter } from "@toolrail/openapi-adapter/adapter";
import { type Document, loadSchemaFile, parseDocument, readDocument } from "@toolrail/schema-core";
import { isUrl } from "@toolrail/schema-core/files";

/** The options of `openApiGateway`. */
export type OpenApiGatewayOptions = Pick<
  GatewayOptions,
  "credentials" | "stores" | "cipher" | "middleware" | "onEvent" | "runScript"
> & {
  /** The first part of each tool's name. `api` by default. */
  namespace?: string;
  /** Calls this server, whatever the document says. */
  baseUrl?: string;
  policy?: Policy;
  /** Any other keys of a schema file, such as `auth`, `include` or `tools`. */
  schemaFile?: Record<string, unknown>;
};

// The gateway checks the options that are passed on to it.
const OPTIONS: OptionRules<OpenApiGatewayOptions> = {
  ...{ namespace: "string", baseUrl: "string", policy: checkPolicy, schemaFile: "object" },
  ...{ credentials: "any", stores: "any", cipher: "any", middleware: "any", onEvent: "any", runScript: "any" },
};

export async function openGateway(
  source: string | URL | object,
  options: OpenApiGatewayOptions,
): Promise<Gateway & { close(): Promise<void> }> {
  checkOptions(options, OPTIONS, "options");
  // The document chooses where credentials go, so the environment's are not read unless the caller says so.
  const { namespace = "api", baseUrl, policy, schemaFile, credentials = () => undefined, ...parts } = options;
  const original = await readSource(source);
  const isFetched = isUrl(original.file);
  const bundled = await bundleOpenApi(original, isFetched ? fetchText : undefined);
  const { origins, server_variables, auth } = inspectOpenApi(bundled.value, { namespace });
  // A fetched document is trusted to name its own server, and no further hosts.
  const servers = baseUrl
    ? { base_url: baseUrl }
    : { origins: isFetched ? origins.slice(0, 1) : origins, server_variables };

  const settings = { namespace, ...servers, auth, ...schemaFile, openapi: "document" };
  const document = { ...original, value: bundled.value };
  const loaded = await loadSchemaFile({ file: "options", value: settings, lineOf: async () => undefined }, [
    { ...openApiAdapter, importer: (_, service) => loadOpenApi(document, service) },
  ]);
  // Nobody would see a mistake in the settings otherwise, and it may leave a tool less restricted than was meant.
  const mistake = loaded.problems.find(({ file, severity }) => file === "options" && severity === "error");
  if (mistake) throw invalidOption("options.schemaFile", `is not valid: ${mistake.message}`);
  if (loaded.tools.length === 0) {
    const message = `${original.file}: ${loaded.problems[0]?.message ?? "has no tools"}`;
    throw new ToolrailError("INVALID_FILE", message, "Give an OpenAPI document that has operations.");
  }

  const http = createHttpExecutor();
  const catalog = memoryCatalog([loaded]);
  const gateway = createGateway({ ...parts, catalog, credentials, executors: { http }, settings: () => ({ policy }) });
  return { ...gateway, close: http.close };
}

/** Replaces the advice of `fetchDocument`, which is about the CLI's options. */
function fetchText(url: string) {
  return fetchDocument(url, { credentials: () => undefined }).catch((thrown) => {
    const { code, message } = toFailure(thrown).error;
    const nextStep = "Check the URL. If the document needs a token, fetch it yourself and pass it as an object.";
    throw new ToolrailError(code, message, nextStep);
  });
}

async function readSource(source: string | URL | object): Promise<Document> {
  if (source instanceof URL) return readSource(source.protocol === "file:" ? fileURLToPath(source) : source.href);
  if (isRecord(source)) return parseDocument(JSON.stringify(source), "openapi.json");
  if (typeof source !== "string") throw invalidOption("document", "must be a URL, a path or a parsed OpenAPI document");
  if (!isUrl(source)) return readDocument(source);
  const { text, url } = await fetchText(source);
  return parseDocument(text, url);
}
