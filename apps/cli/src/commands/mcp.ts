import { realpathSync } from "node:fs";
import { openHome } from "@toolrail/home";
import type { Command } from "commander";

export function addMcpCommand(program: Command, version: string): void {
  program
    .command("mcp")
    .description("serve the catalog to an MCP client on standard input and output")
    .option("--print-config", "print the client configuration to paste")
    .option("--caller <name>", "act as this caller, not local")
    .action(async ({ printConfig, caller }: { printConfig?: boolean; caller?: string }) => {
      const home = openHome();
      if (printConfig) {
        process.stdout.write(`${JSON.stringify(clientConfig(home.paths.root), null, 2)}\n`);
        return;
      }
      const { serveOverStdio } = await import("@toolrail/mcp-adapter");
      serveOverStdio(home.gateway, { caller, version });
    });
}

/** This very command, spelled out in full: a client may start it with no PATH, HOME or working folder. */
function clientConfig(home: string) {
  const [, script = "", ...given] = process.argv;
  const args = [realpathSync(script), ...given.filter((arg) => arg !== "--print-config" && arg !== "--json")];
  return { mcpServers: { toolrail: { command: process.execPath, args, env: { TOOLRAIL_HOME: home } } } };
}
