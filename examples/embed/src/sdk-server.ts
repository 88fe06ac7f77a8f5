import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { openHome } from "@toolrail/home";
import { addToolrail } from "@toolrail/mcp-adapter/sdk";
import { addNote, notes } from "./notes.ts";

const server = new McpServer({ name: "notebook", version: "1.0.0" });
server.registerTool("count_notes", { description: "Count the notes" }, () => ({
  content: [{ type: "text", text: JSON.stringify({ count: notes.size }) }],
}));

addToolrail(server, openHome({ functions: [addNote] }).gateway);

await server.connect(new StdioServerTransport());
