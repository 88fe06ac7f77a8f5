import { createServer } from "node:http";
import { listen } from "../common/listen.ts";

const label = (id: number) => ({
  id,
  node_id: `MDU6TGFiZWw${id}`,
  url: `https://api.example.com/repos/acme/site/labels/label-${id}`,
  name: `label-${id}`,
  description: "Sorts this project's issues",
  color: "f29513",
  default: false,
  archived_at: null,
  archived_by: null,
});
const labels = (count: number) => Array.from({ length: count }, (_, index) => label(index + 1000));

const LIST = { operation: "issues/list-labels-for-repo", path: "/repos/{owner}/{repo}/labels" };
const GET = { operation: "issues/get-label", path: "/repos/{owner}/{repo}/labels/{name}" };

/** The reads that are measured. `repo` chooses the reply, and `mark` is text that only a whole reply holds. */
export const READS = {
  small: { ...GET, args: { owner: "acme", repo: "small", name: "label-1000" }, mark: "label-1000" },
  list: { ...LIST, args: { owner: "acme", repo: "list" }, mark: "label-1099" },
  paged: { ...LIST, args: { owner: "acme", repo: "paged" }, mark: "label-1099" },
  large: { ...LIST, args: { owner: "acme", repo: "large" }, mark: "label-5299" },
};

export type Read = (typeof READS)[keyof typeof READS];

const reply = (data: unknown, relation?: string) => ({ body: Buffer.from(JSON.stringify(data)), relation });
const REPLIES: Record<string, ReturnType<typeof reply>> = {
  small: reply(label(1000)),
  list: reply(labels(100), "first"),
  paged: reply(labels(100), "next"),
  large: reply(labels(4300), "first"),
};

/** A loopback service with GitHub's labels, which answers at once. A list links to its next page, or is the last. */
export async function startApi(token: string) {
  const server = createServer({ keepAliveTimeout: 300_000 }, ({ url: path = "", headers }, response) => {
    // In its dynamic mode, one peer sends the path's arguments in the query.
    const found = REPLIES[/(?:acme\/|repo=)(\w+)/.exec(path)?.[1] ?? ""];
    if (!found || headers.authorization !== `Bearer ${token}`) return response.writeHead(404).end();
    const { body, relation } = found;
    if (relation) response.setHeader("link", `<${url}${path}?page=${relation === "next" ? 2 : 1}>; rel="${relation}"`);
    return response.writeHead(200, { "content-type": "application/json", "content-length": body.length }).end(body);
  });
  const url = await listen(server);
  return { url, close: () => server.close().closeAllConnections() };
}
