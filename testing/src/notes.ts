import type { ServerResponse } from "node:http";
import { type Recorded, type Reply, serve } from "./serve.ts";
import { tempFolder } from "./temp-folder.ts";

const text = { type: "string" };
const TOOLS = {
  add: {
    description: "Add a note",
    method: "POST",
    path: "/notes",
    params: { text },
    undo: { tool: "remove", args: { id: { $from: "$result.id" } } },
  },
  get: { description: "Get a note", method: "GET", path: "/notes/{id}", params: { id: text } },
  remove: { description: "Remove a note", method: "DELETE", path: "/notes/{id}", params: { id: text } },
};

/**
 * A service that starts with the notes 1 and 2, and a home that has it as the namespace `notes`. It refuses the text
 * `refuse`. It stores the text `hang` and then, in place of a reply, hands the response to `onHang`.
 */
export async function serveNotes(onHang?: (response: ServerResponse) => void) {
  const notes = new Map(Object.entries({ 1: "one", 2: "two" }));
  let count = notes.size;
  const add = (text: string, response: ServerResponse): Reply | undefined => {
    if (text === "refuse") return { status: 422 };
    const id = String(++count);
    notes.set(id, text);
    return text === "hang" ? void onHang?.(response) : { status: 201, json: { id, text } };
  };
  const { url, requests } = await serve(({ method, url, body }: Recorded, response) => {
    if (method === "POST") return add(JSON.parse(body).text, response);
    const id = url.replace("/notes/", "");
    if (!notes.has(id)) return { status: 404 };
    if (method === "GET") return { json: { id, text: notes.get(id) } };
    notes.delete(id);
    return { status: 204 };
  });
  const home = tempFolder({ "catalog/notes.json": { namespace: "notes", base_url: url, tools: TOOLS } });
  return { home, requests, texts: () => [...notes.values()] };
}
