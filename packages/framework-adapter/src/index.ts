import type { Gateway } from "@toolrail/gateway";
import type { OpenApiGatewayOptions } from "./openapi-gateway.ts";

export { type Invocation, type PortableTool, portableTools, type ToolOptions } from "./toolset.ts";
export type { WrapOptions } from "./wrap.ts";
export type { OpenApiGatewayOptions };

/**
 * Makes a gateway, with search, from an OpenAPI document: a URL, a path or a parsed object. It needs no folder and no
 * native module. Throws `ToolrailError` if the document or an option cannot be used.
 *
 * @example
 * const gateway = await openApiGateway("https://shop.example/openapi.json", { credentials: () => process.env.SHOP_TOKEN });
 */
export async function openApiGateway(
  document: string | URL | object,
  options: OpenApiGatewayOptions = {},
): Promise<Gateway & { close(): Promise<void> }> {
  return (await import("./openapi-gateway.ts")).openGateway(document, options);
}
