import { tempFolder } from "@toolrail/testing";
import { onTestFinished } from "vitest";
import { type ListenOptions, startServer } from "./index.ts";

export const AGENT = "the-agent-token-for-tests";
export const OPERATOR = "the-operator-token-for-tests";

type Sent = Omit<RequestInit, "headers"> & { token?: string; json?: unknown; headers?: Record<string, string> };

/** The server in this process, on loopback, over a home that holds `files`. It stops when the running test ends. */
export async function serverWith(files = {}, { env, ...options }: Partial<ListenOptions> = {}) {
  const logs: Record<string, unknown>[] = [];
  const server = await startServer({
    port: 0,
    host: "127.0.0.1",
    auth: true,
    folder: tempFolder(files),
    env: { TOOLRAIL_TOKEN: AGENT, TOOLRAIL_OPERATOR_TOKEN: OPERATOR, ...env },
    log: (level, event, fields) => logs.push({ level, event, ...fields }),
    ...options,
  });
  onTestFinished(server.close);

  /** `fetch` for a path. With `json`, it is a POST. */
  const send = (path: string, { token, json, headers, ...init }: Sent = {}) =>
    fetch(server.url + path, {
      ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }),
      ...init,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
    });
  return { ...server, logs, send };
}

/** A schema file with a read, a write that can be undone, and a destructive tool. */
export const notesAt = (base_url: string, namespace = "notes") => ({
  namespace,
  base_url,
  tools: {
    list: { description: "List notes", method: "GET", path: "/notes" },
    add: {
      description: "Add a note",
      method: "POST",
      path: "/notes",
      params: { text: { type: "string" } },
      undo: { tool: "remove", args: { id: { $from: "$result.id" } } },
    },
    remove: { description: "Remove a note", method: "DELETE", path: "/notes/{id}", params: { id: { type: "string" } } },
  },
});
