import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { type Note, notes, server, tools } from "./notes-server.ts";
import { retrofit, type Undo } from "./retrofit.ts";

/** Restores a note's earlier text, or deletes the note if it had none. */
const undoNote: Undo<Note, string | undefined> = {
  before: ({ id }) => notes.get(id as number)?.text,
  async run({ made, before }) {
    if (before === undefined) notes.delete(made.id);
    else notes.set(made.id, { ...made, text: before });
  },
  // Called before and after an undo, and before a replay.
  async inspect({ made, before }, { purpose }) {
    const text = notes.get(made.id)?.text;
    // If an edit changed nothing, the note matches both its written state and its earlier state.
    if (text === made.text && !(text === before && purpose === "after_undo")) return { state: "intact" };
    return text === before ? { state: "reverted" } : { state: "changed", changes: { text } };
  },
};

retrofit(server, tools, { add_note: undoNote, edit_note: undoNote });
await server.connect(new StdioServerTransport());
