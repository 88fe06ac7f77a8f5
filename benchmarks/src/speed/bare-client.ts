import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Loaded into the server's process, to say what it has used when it is signalled. */
const REPORT_USAGE = `data:text/javascript,process.on("SIGUSR2", () => process.send(process.resourceUsage())); process.channel.unref()`;

type Answer = { result?: { isError?: boolean; content?: { text: string }[] }; error?: { message: string } };

/** A minimal MCP client, which leaves most of the CPU to the server. It opens a 2025 session. */
export async function startBareClient(args: string[], env: Record<string, string>) {
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, ...args], {
    env,
    stdio: ["pipe", "pipe", "ignore", "ipc"],
  });
  const waiting = new Map<number, (answer: Answer) => void>();
  let count = 0;
  const write = (message: object) => child.stdin?.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  createInterface({ input: child.stdout as NodeJS.ReadableStream }).on("line", (line) => {
    const { id, ...answer } = JSON.parse(line);
    waiting.get(id)?.(answer);
    waiting.delete(id);
  });

  async function request(method: string, params: object = {}): Promise<string> {
    const id = ++count;
    const answered = new Promise<Answer>((resolve) => waiting.set(id, resolve));
    write({ id, method, params });
    const { result, error } = await answered;
    const text = result?.content?.[0]?.text ?? "";
    if (error || result?.isError) throw new Error(error?.message ?? text);
    return text;
  }

  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "benchmark", version: "1" },
  });
  write({ method: "notifications/initialized" });
  return {
    request,
    async usage(): Promise<NodeJS.ResourceUsage> {
      child.kill("SIGUSR2");
      return (await once(child, "message"))[0];
    },
    async close(): Promise<void> {
      child.kill();
      await once(child, "exit");
    },
  };
}
