export type { TokenSource } from "./access/access.ts";
export type { Log } from "./log.ts";
export { type ListenOptions, startServer } from "./node.ts";
export { createServerHandler, type ServerHandler, type ServerOptions } from "./server.ts";
export type { Connection } from "./services.ts";
export { version } from "./version.ts";
