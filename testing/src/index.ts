export { certificate } from "./certificate.ts";
export { CLI, cliIn } from "./cli.ts";
export { flowMcpParameter, flowMcpSchema } from "./flowmcp.ts";
export { startGitea } from "./gitea.ts";
export { fillGitea } from "./gitea-data.ts";
export { serveNotes } from "./notes.ts";
export { commitAll, git, processesWith } from "./repository.ts";
export { type Recorded, type Reply, serve } from "./serve.ts";
export { tempFolder } from "./temp-folder.ts";
