import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import { checkPolicy } from "@toolrail/gateway";
import type { McpOptions } from "./server.ts";

export const MCP_OPTIONS: OptionRules<McpOptions> = {
  caller: "string",
  policy: checkPolicy,
  elicit: "boolean",
  // The gateway checks it.
  selection: "any",
  direct: "boolean",
  forceSignal: "object",
  version: "string",
};

/** Gives the options back, or throws `INVALID_CONFIG` for one that is unknown or of the wrong kind. */
export function checkMcpOptions<Options extends McpOptions>(options: Options): Options {
  checkOptions(options, MCP_OPTIONS, "options");
  return options;
}
