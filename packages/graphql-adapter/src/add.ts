import { basename, extname } from "node:path";
import { ToolrailError, toFailure, valueAt } from "@toolrail/error-shape";
import type {
  AdapterHost,
  AddHost,
  AddInput,
  Detected,
  FetchAccess,
  FreshCopy,
  RefreshRequest,
} from "@toolrail/schema-core";
import { shorten } from "@toolrail/schema-core/calls";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { isUrl, readText } from "@toolrail/schema-core/files";
import { credentialSource, variablesOf } from "@toolrail/schema-core/http";
import { type GraphQLSchema, getIntrospectionQuery } from "graphql";
import { type Endpoint, type GraphqlService, toEndpoint, toHttpTool } from "./binding.ts";
import { loadTools } from "./load.ts";
import { findIntrospection, hasErrors, isEndpointUrl, isSdlFile, withoutQuery } from "./recognize.ts";
import { parseSchema, schemaFromValue, toStoredCopy } from "./schema/read.ts";

/** Proposes the schema file for SDL, an introspection result or an endpoint. */
export async function detectGraphql(
  input: AddInput & { location: string },
  host: AddHost,
): Promise<Detected | undefined> {
  const { location } = input;
  const { documentEnv, baseUrl } = host.options;
  const own = documentEnv ? ({ type: "bearer", env: documentEnv } as const) : undefined;
  const propose = (schema: GraphQLSchema, settings: object): Detected => ({
    proposals: [
      {
        settings: { namespace: namespaceFor(location, baseUrl), ...settings },
        copy: toStoredCopy(schema),
        load: async (file, service) => loadTools(schema, file, service),
      },
    ],
  });

  if (input.kind === "document" && findIntrospection(input.document.value))
    return propose(schemaFromValue(input.document.value, input.document.file), {});
  if (isSdlFile(location))
    return propose(await readSchema(location, { auth: own, tls: host.tls }, host), own ? { refresh_auth: own } : {});

  const auth = own ?? host.auth;
  const endpoint = toEndpoint({ namespace: "graphql", base_url: location, tls: host.tls });
  // A URL that is only suspected of being an endpoint is first asked with no credential.
  if (input.kind !== "url" && !(await answersGraphql(endpoint, auth !== undefined, host))) return undefined;
  const schema = await introspect({ ...endpoint, auth: auth ? [auth] : [] }, host);
  return propose(schema, { base_url: location, ...((own || baseUrl) && { refresh_auth: auth }) });
}

/** Reads a schema again from where it was added. */
export async function refreshGraphql(
  { from, copyPath, service }: RefreshRequest<GraphqlService>,
  host: AdapterHost,
): Promise<FreshCopy> {
  const { refresh_auth: auth, tls } = service;
  const isOwnEndpoint = from === service.base_url;
  const endpoint = isOwnEndpoint
    ? toEndpoint(service, auth && [auth])
    : toEndpoint({ namespace: service.namespace, base_url: from, tls }, auth && [auth]);
  const isFile = !isUrl(from) || isSdlFile(from);
  const schema =
    isOwnEndpoint || isEndpointUrl(from) || (!isFile && (await answersGraphql(endpoint, false, host)))
      ? await introspect(endpoint, host, service.namespace)
      : await readSchema(from, { auth, tls }, host);
  return { copy: toStoredCopy(schema), loaded: loadTools(schema, copyPath, service) };
}

async function readSchema(location: string, access: FetchAccess, host: AdapterHost): Promise<GraphQLSchema> {
  const text = isUrl(location) ? (await host.fetchText(location, access)).text : readText(location);
  return parseSchema(text, withoutQuery(location));
}

async function ask(endpoint: Endpoint, query: string, host: AdapterHost, namespace = "graphql"): Promise<unknown> {
  const input = { type: "object", properties: {} } as const;
  const tool = { name: "introspection", namespace, description: "", effect: "read", input } as const;
  const outcome = await host.send(toHttpTool(tool, endpoint), { query });
  if (outcome.ok) return outcome.data;
  const { code, message, next_step, ...details } = outcome.error;
  const unset = endpoint.auth.flatMap(variablesOf).filter((name) => !credentialSource(name) && !host.credentials(name));
  if (details.status === 401 && unset.length > 0) {
    const problem = `The schema needs a credential, and ${unset.join(" and ")} is not set`;
    throw new ToolrailError("INVALID_ARGUMENT", problem, "Set it in the environment or in .env in the Toolrail home.");
  }
  const needsCredential = endpoint.auth.length === 0 && (details.status === 401 || details.status === 403);
  throw new ToolrailError(code, message, needsCredential ? "Name its credential with --auth-env." : next_step, details);
}

async function answersGraphql(endpoint: Endpoint, hasCredential: boolean, host: AdapterHost): Promise<boolean> {
  try {
    const body = await ask({ ...endpoint, auth: [] }, "{ __typename }", host);
    return valueAt(body, ["data", "__typename"]) !== undefined || hasErrors(body);
  } catch (thrown) {
    const { status, upstream } = toFailure(thrown).error;
    return hasCredential && (status === 401 || status === 403) && hasErrors(upstream);
  }
}

async function introspect(endpoint: Endpoint, host: AdapterHost, namespace?: string): Promise<GraphQLSchema> {
  const url = withoutQuery(endpoint.base_url);
  host.progress(`Introspecting ${url}`);
  const body = await ask(endpoint, getIntrospectionQuery(), host, namespace);
  if (findIntrospection(body)) return schemaFromValue(body, url);
  throw new ToolrailError(
    "UPSTREAM_ERROR",
    `${url} did not give its GraphQL schema`,
    "If it needs a credential, name one with --auth-env. If introspection is off, add its schema as a file, with --base-url.",
    { upstream: shorten(body) },
  );
}

/** The first word of the file's name or of the host that says which API this is. */
function namespaceFor(location: string, baseUrl = ""): string {
  const url = isUrl(location) ? location : baseUrl;
  const stem = isUrl(location) ? [] : basename(location, extname(location)).split(".");
  const labels = URL.canParse(url) ? new URL(url).hostname.split(".").slice(0, -1) : [];
  const isFiller = (word: string) => /^(api|www|graphql|gql|schema|introspection|docs|public|\d*)$/i.test(word);
  return toNamespace([...stem, ...labels].find((word) => !isFiller(word)) ?? "graphql");
}
