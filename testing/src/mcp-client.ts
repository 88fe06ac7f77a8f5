import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioClientTransport1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as StreamableHTTPClientTransport1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";

/** The official SDK's two lines: 2.x speaks revision 2026-07-28, and 1.x the earlier ones. */
export const SDK_LINES = ["2.x", "1.x"] as const;

type ServerCommand = { command: string; args: string[]; env?: Record<string, string> };
type ServerAddress = { url: string; token?: string };

/** Yes, no, or the client's whole answer. */
type Answer = boolean | { action: "accept" | "decline" | "cancel"; content?: Record<string, boolean> };

/** Answers elicitation requests as a user would. Without it, the client does not support elicitation. */
type Person = (message: string) => Answer | Promise<Answer>;

/** A real MCP client on a server's stdio or URL, closed when the running test ends. `use` gives a tool's parsed result. */
export async function connectMcp(
  line: (typeof SDK_LINES)[number],
  server: ServerCommand | ServerAddress,
  person?: Person,
) {
  const client = line === "2.x" ? await connect2(server, person) : await connect1(server, person);
  onTestFinished(() => client.close());
  const use = async (name: string, args: Record<string, unknown>) => {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    const [{ text }] = content as [{ text: string }];
    return { ...JSON.parse(text), isError };
  };
  return { client, use };
}

/** A client that supports URL elicitation. Its user does `open` with each link, and then accepts. */
export async function connectWithBrowser(
  mode: "auto" | "legacy",
  server: ServerAddress,
  open: (url: string) => unknown,
) {
  const client = new Client(INFO, { capabilities: { elicitation: { url: {} } }, versionNegotiation: { mode } });
  client.setRequestHandler("elicitation/create", async ({ params }) => {
    if ("url" in params) await open(params.url);
    return { action: "accept" };
  });
  await client.connect(new StreamableHTTPClientTransport(...overHttp(server)));
  onTestFinished(() => client.close());
  return client;
}

const INFO = { name: "test", version: "1" };

const abilities = (person?: Person) => ({ capabilities: person ? { elicitation: {} } : {} });

const answering =
  (person: Person) =>
  async ({ params }: { params: { message: string } }) => {
    const answer = await person(params.message);
    if (typeof answer === "object") return answer;
    return answer ? { action: "accept" as const, content: { confirm: true } } : { action: "decline" as const };
  };

const overHttp = ({ url, token }: ServerAddress) =>
  [new URL(url), { requestInit: { headers: new Headers(token ? { authorization: `Bearer ${token}` } : {}) } }] as const;

async function connect2(server: ServerCommand | ServerAddress, person?: Person) {
  const client = new Client(INFO, { ...abilities(person), versionNegotiation: { mode: "auto" } });
  if (person) client.setRequestHandler("elicitation/create", answering(person));
  await client.connect(
    "url" in server ? new StreamableHTTPClientTransport(...overHttp(server)) : new StdioClientTransport(server),
  );
  return client;
}

async function connect1(server: ServerCommand | ServerAddress, person?: Person) {
  const client = new Client1(INFO, abilities(person));
  if (person) client.setRequestHandler(ElicitRequestSchema, answering(person));
  await client.connect(
    "url" in server ? new StreamableHTTPClientTransport1(...overHttp(server)) : new StdioClientTransport1(server),
  );
  return client;
}
