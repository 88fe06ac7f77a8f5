import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { listen } from "../common/listen.ts";
import { material } from "../common/material.ts";

export const githubDocument = () => join(material("@octokit/openapi"), "generated/api.github.com.json");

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
const ISSUES = { operation: "issues/list-for-repo", path: "/repos/{owner}/{repo}/issues" };
const GET = { operation: "issues/get-label", path: "/repos/{owner}/{repo}/labels/{name}" };

/** The reads that are measured. `repo` chooses the reply, and `mark` is text that only a whole reply holds. */
export const READS = {
  small: { ...GET, args: { owner: "acme", repo: "small", name: "label-1000" }, mark: "label-1000" },
  list: { ...LIST, args: { owner: "acme", repo: "list" }, mark: "label-1099" },
  paged: { ...LIST, args: { owner: "acme", repo: "paged" }, mark: "label-1099" },
  issues: { ...ISSUES, args: { owner: "acme", repo: "issues" }, mark: "Issue 4" },
  large: { ...LIST, args: { owner: "acme", repo: "large" }, mark: "label-5299" },
};

export type Read = (typeof READS)[keyof typeof READS];

/** Five copies of the document's own example of an issue, indented and compressed. */
function issues(): Reply {
  const [example] = JSON.parse(readFileSync(githubDocument(), "utf8")).components.examples["issue-items"].value;
  const items = [0, 1, 2, 3, 4].map((id) => ({ ...example, id, title: `Issue ${id}: café 🐛` }));
  return { body: gzipSync(JSON.stringify(items, null, 2)), relation: "first", encoding: "gzip" };
}

type Reply = { body: Buffer; relation?: string; encoding?: string };

const reply = (data: unknown, relation?: string) => ({ body: Buffer.from(JSON.stringify(data)), relation });
const REPLIES: Record<string, Reply> = {
  issues: issues(),
  small: reply(label(1000)),
  list: reply(labels(100), "first"),
  paged: reply(labels(100), "next"),
  large: reply(labels(4300), "first"),
};

/** A loopback service with GitHub's labels and issues, which answers at once. A list links to its next page, or is the last. */
export async function startApi(token: string) {
  const server = createServer({ keepAliveTimeout: 300_000 }, ({ url: path = "", headers }, response) => {
    // In its dynamic mode, one peer sends the path's arguments in the query.
    const found = REPLIES[/(?:acme\/|repo=)(\w+)/.exec(path)?.[1] ?? ""];
    if (!found || headers.authorization !== `Bearer ${token}`) return response.writeHead(404).end();
    const { body, relation, encoding } = found;
    if (encoding) response.setHeader("content-encoding", encoding);
    if (relation) response.setHeader("link", `<${url}${path}?page=${relation === "next" ? 2 : 1}>; rel="${relation}"`);
    return response.writeHead(200, { "content-type": "application/json", "content-length": body.length }).end(body);
  });
  const url = await listen(server);
  return { url, close: () => server.close().closeAllConnections() };
}
