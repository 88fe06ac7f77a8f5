import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import { type Context, checkPolicy, type Selection } from "@toolrail/gateway";

/** How a gateway is served. */
export type McpOptions = {
  /** The caller that the client acts as, which scopes idempotency keys and `next` tokens. `local` by default. */
  caller?: string;
  /** A policy that applies in addition to the gateway's. */
  policy?: Context["policy"];
  /** Whether the client's own dialog may confirm a call. If not, it waits for an operator. True by default. */
  elicit?: boolean;
  /** Limits the client to these tools. It cannot see or call any other. */
  selection?: Selection;
  /** Lists the tools under their own names, in place of `search`, `call` and the rest. */
  direct?: boolean;
  /** Aborts even writes that have been sent, for example at shutdown. A client's cancellation lets them finish. */
  forceSignal?: AbortSignal;
  /** The version that the server reports. */
  version?: string;
};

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

/** Returns the options, or throws `INVALID_CONFIG` if one is unknown or has the wrong type. */
export function checkMcpOptions<Options extends McpOptions>(options: Options): Options {
  checkOptions(options, MCP_OPTIONS, "options");
  return options;
}
