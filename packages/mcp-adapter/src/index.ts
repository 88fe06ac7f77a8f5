export { createMcpHandler, type McpHandler, type McpHandlerOptions } from "./http/handler.ts";
export type { SessionLimits } from "./http/sessions.ts";
export { checkMcpOptions, type McpOptions } from "./options.ts";
export { createMcpServer, serveOverStdio } from "./server.ts";
export { listDirect } from "./tools.ts";
