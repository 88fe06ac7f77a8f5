import { serve } from "@hono/node-server";
import { openHome } from "@toolrail/home";
import { createMcpHandler } from "@toolrail/mcp-adapter";
import { Hono } from "hono";
import { addNote, notes } from "./notes.ts";

const app = new Hono().get("/notes", (c) => c.json([...notes.values()]));

app.mount("/mcp", createMcpHandler(openHome({ functions: [addNote] }).gateway).fetch);

const port = Number(process.env.PORT ?? 3000);
serve({ fetch: app.fetch, hostname: "127.0.0.1", port }, (bound) => console.log(`http://127.0.0.1:${bound.port}`));
