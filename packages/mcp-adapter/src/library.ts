import { unescape as decodePercents } from "node:querystring";
import { ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import type { Context, Gateway, Result } from "@toolrail/gateway";
import { protocolError } from "./tools.ts";

const PREFIX = "toolrail://docs/";
const mimeType = "text/markdown";

/** Offers the catalog's Markdown files as resources, and its schema files' prompts as prompts. */
export function serveLibrary(server: Server, { library }: Gateway, getContext: () => Context): void {
  server.setRequestHandler("resources/list", async () => {
    const names = unwrap(await library.documents(getContext()));
    return {
      resources: names.map((name) => ({
        uri: PREFIX + name.split("/").map(encodeURIComponent).join("/"),
        name,
        mimeType,
      })),
    };
  });
  server.setRequestHandler("resources/templates/list", async () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const name = uri.startsWith(PREFIX) ? decodePercents(uri.slice(PREFIX.length)) : uri;
    return { contents: [{ uri, mimeType, text: unwrap(await library.read(name, getContext())) }] };
  });

  server.setRequestHandler("prompts/list", async () => ({
    prompts: unwrap(await library.prompts(getContext())).map(({ text: _, ...prompt }) => prompt),
  }));
  server.setRequestHandler("prompts/get", async ({ params }) => {
    const text = unwrap(await library.fillPrompt({ name: params.name, args: params.arguments }, getContext()));
    return { messages: [{ role: "user" as const, content: { type: "text" as const, text } }] };
  });
}

/**
 * Returns a result's data. Resources and prompts have no error result in MCP, so a failure becomes a protocol error.
 */
function unwrap<Data>(result: Result<Data>): Data {
  if (result.ok) return result.data as Data;
  throw protocolError(
    result.error.code === "INVALID_ARGUMENT" ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError,
    result,
  );
}
