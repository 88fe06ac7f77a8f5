export { createMcpHandler, type McpHandler, type McpHandlerOptions } from "./http/handler.ts";
export type { SessionLimits } from "./http/sessions.ts";
export { checkMcpOptions } from "./options.ts";
export { createMcpServer, type McpOptions, serveOverStdio } from "./server.ts";
export { listDirect } from "./tools.ts";
