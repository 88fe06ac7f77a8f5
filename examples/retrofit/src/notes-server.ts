// The original server, which does not depend on Toolrail.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

export type Note = { id: number; text: string; colour: string };

export const notes = new Map<number, Note>();
export const server = new McpServer({ name: "notes", version: "1.0.0" });

let lastId = 0;
const found = (note: Note) => ({
  content: [{ type: "text" as const, text: JSON.stringify(note) }],
  structuredContent: note,
});
const missing = (id: number) => ({ content: [{ type: "text" as const, text: `No note ${id}` }], isError: true });

export const tools = {
  get_note: server.registerTool(
    "get_note",
    { description: "Get a note", inputSchema: { id: z.int() }, annotations: { readOnlyHint: true } },
    ({ id }) => {
      const note = notes.get(id);
      return note ? found(note) : missing(id);
    },
  ),
  add_note: server.registerTool(
    "add_note",
    {
      description: "Add a note",
      inputSchema: { text: z.string().min(1), colour: z.enum(["yellow", "green", "pink"]).default("yellow") },
    },
    (fields) => {
      const note = { id: ++lastId, ...fields };
      notes.set(note.id, note);
      return found(note);
    },
  ),
  edit_note: server.registerTool(
    "edit_note",
    { description: "Change a note's text", inputSchema: { id: z.int(), text: z.string().min(1) } },
    ({ id, text }) => {
      const note = notes.get(id);
      return note ? found({ ...Object.assign(note, { text }) }) : missing(id);
    },
  ),
};
