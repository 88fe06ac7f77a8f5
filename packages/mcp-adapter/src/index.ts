export { createMcpServer, type McpOptions, serveOverStdio } from "./server.ts";
