import { isRecord, toFailure } from "@toolrail/error-shape";
import type { AddHost, AddInput, Detected, Proposal } from "@toolrail/schema-core";
import { isUrl } from "@toolrail/schema-core/files";
import { serversIn } from "../source/format.ts";

/** What an MCP endpoint answers to a plain GET. */
const ENDPOINT_STATUSES = [400, 401, 403, 405, 406];

// Most inputs are not MCP servers, and should not pay for loading the client.
const server = () => import("./from-server.ts");
const only = (proposal?: Proposal) => proposal && { proposals: [proposal] };

/** Recognizes a command, an endpoint, a client's list of servers, and a schema file with the `mcp` key. */
export async function detectMcp(input: AddInput, host: AddHost): Promise<Detected | undefined> {
  if (input.kind === "command") return only(await (await server()).proposeCommand(input.words, host));
  const { location } = input;
  const [path = ""] = location.split(/[?#]/);
  // Some TOML also reads as YAML, as one long string.
  if (/\.toml$/i.test(location) && !isUrl(location) && ["unreadable", "document"].includes(input.kind)) {
    const servers = serversIn((await import("./toml.ts")).readToml(location));
    return servers && (await import("./from-client.ts")).proposeClientServers(location, servers, host);
  }
  switch (input.kind) {
    case "url":
      return /[^/]\/(mcp|sse)\/?$/i.test(path)
        ? only(await (await server()).proposeEndpoint(location, host))
        : undefined;
    case "unreadable": {
      const mayBeEndpoint =
        ENDPOINT_STATUSES.includes(toFailure(input.error).error.status ?? 0) && !/\.(json|ya?ml)$/i.test(path);
      return mayBeEndpoint ? only(await (await server()).proposeIfEndpoint(location, host)) : undefined;
    }
    case "document": {
      // The first event of the older SSE transport reads as YAML.
      if (isUrl(location) && isRecord(input.document.value) && input.document.value.event === "endpoint")
        return only(await (await server()).proposeIfEndpoint(location, host));
      // A list of servers chooses programs to run, so it has to come from the user's own disk.
      const servers = isUrl(location) ? undefined : serversIn(input.document.value);
      return servers && (await import("./from-client.ts")).proposeClientServers(location, servers, host);
    }
    case "schema-file":
      return only(await (await server()).proposeSchemaFile(location, input.service, host));
    default:
      return undefined;
  }
}
