import { openHome } from "@toolrail/home";
import { addNote, notes } from "./notes.ts";

const { gateway, close } = openHome({ functions: [addNote] });
const call = { tool: "notes_add", args: { text: "Buy tea" }, idempotency_key: crypto.randomUUID() };

const found = await gateway.search({ query: "write a note", limit: 1 });
const first = await gateway.call(call);
const again = await gateway.call(call);
const written = [...notes.values()];
const undone = first.ok && (await gateway.undo(first.write_id ?? ""));
console.log(JSON.stringify({ found, first, again, written, undone, left: [...notes.values()] }, null, 2));
await close();
