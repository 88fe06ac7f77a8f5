import { existsSync, realpathSync } from "node:fs";
import { type Home, openHome } from "@toolrail/home";
import { requirePerson } from "@toolrail/terminal";
import type { Command } from "commander";

type McpOptions = { printConfig?: boolean; caller?: string; readOnly?: boolean } & Partial<
  Record<"allow" | "deny" | "confirm" | "unconfirmed", string[]>
>;

/** Given many times, or with commas. */
const patterns = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text.split(",").map((pattern) => pattern.trim()),
];

export function addMcpCommand(program: Command, version: string): void {
  program
    .command("mcp")
    .description("serve the catalog to an MCP client on standard input and output")
    .option("--print-config", "print the client configuration to paste")
    .option("--caller <name>", "act as this caller, not local")
    .option("--read-only", "disable every write")
    .option("--allow <patterns...>", "offer only these tools or namespaces; * matches any characters", patterns)
    .option("--deny <patterns...>", "hide and refuse these", patterns)
    .option("--confirm <patterns...>", "also ask a person before these; write stands for all writes", patterns)
    .option("--unconfirmed <patterns...>", "run these destructive tools without asking", patterns)
    .action(async ({ printConfig, caller, readOnly, unconfirmed, ...lists }: McpOptions) => {
      if (unconfirmed) requirePerson("--unconfirmed");
      const home = openHome();
      if (printConfig) {
        process.stdout.write(`${JSON.stringify(clientConfig(home.paths.root), null, 2)}\n`);
        return;
      }
      const { serveOverStdio } = await import("@toolrail/mcp-adapter");
      serveOverStdio(home.gateway, {
        caller,
        version,
        policy: { ...lists, read_only: readOnly, no_confirm: unconfirmed },
      });
      await reportUnsettled(home, caller);
    });
}

/** What an earlier run left half done goes to the client's log. */
async function reportUnsettled({ gateway, paths }: Home, caller = "local"): Promise<void> {
  if (!existsSync(paths.data)) return;
  const found = await gateway.operator.history({ caller, unsettled: true });
  for (const { write_id, tool, state } of (found.ok && found.data) || []) {
    process.stderr.write(`${write_id} (${tool}) is ${state}; see toolrail history --unsettled\n`);
  }
}

/** This very command, spelled out in full: a client may start it with no PATH, HOME or working folder. */
function clientConfig(home: string) {
  const [, script = "", ...given] = process.argv;
  const args = [realpathSync(script), ...given.filter((arg) => arg !== "--print-config" && arg !== "--json")];
  return { mcpServers: { toolrail: { command: process.execPath, args, env: { TOOLRAIL_HOME: home } } } };
}
