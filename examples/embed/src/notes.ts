import { defineTool } from "@toolrail/function-adapter";
import * as v from "valibot";

export const notes = new Map<string, string>();

export const addNote = defineTool({
  name: "notes_add",
  description: "Write down a note",
  effect: "write",
  input: v.object({ text: v.pipe(v.string(), v.minLength(1), v.description("What to remember")) }),
  run({ text }) {
    const id = crypto.randomUUID();
    notes.set(id, text);
    return { id };
  },
  undo: ({ id }) => notes.delete(id),
  readBack: ({ id }) => notes.get(id),
});
