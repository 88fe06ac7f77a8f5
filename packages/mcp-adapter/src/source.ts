export type { McpBinding } from "./source/binding.ts";
export type { McpAccess } from "./source/connection.ts";
export { createMcpExecutor } from "./source/executor.ts";
export { type Listing, listTools } from "./source/listing.ts";
export { loadListing } from "./source/tools.ts";
