import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Failure } from "@toolrail/error-shape";
import { CLI } from "@toolrail/testing/cli";

export type Written = { ok: true; write_id: string; data?: { id: string } };

/** The built `toolrail mcp` behind a real client, started again whenever it has been killed. */
export function killableGateway(home: string) {
  let session: Promise<Client> | undefined;
  let pid: number | undefined;
  let kills = 0;

  async function start(): Promise<Client> {
    const server = { command: process.execPath, args: [CLI, "mcp"], env: { TOOLRAIL_HOME: home } };
    const transport = new StdioClientTransport({ ...server, stderr: "ignore" });
    const client = new Client({ name: "fault-run", version: "1" });
    await client.connect(transport);
    pid = transport.pid ?? undefined;
    return client;
  }

  return {
    /** A call's result, or nothing if the process was killed first. */
    async call(request: Record<string, unknown>): Promise<Written | Failure | undefined> {
      session ??= start();
      const used = session;
      try {
        const {
          content: [block],
        } = await (await used).callTool({ name: "call", arguments: request });
        return JSON.parse((block as { text: string }).text);
      } catch (error) {
        if (session === used) throw error;
        return undefined;
      }
    },
    kill() {
      if (pid === undefined) return;
      process.kill(pid, "SIGKILL");
      [session, pid] = [undefined, undefined];
      kills++;
    },
    kills: () => kills,
    async close() {
      const client = await session;
      // A kill that is still on its timer must not reach whatever process has this id next.
      pid = undefined;
      await client?.close();
    },
  };
}
