import { existsSync, realpathSync } from "node:fs";
import { type Failure, failure } from "@toolrail/error-shape";
import { type Context, type PatternList, patternFault } from "@toolrail/gateway";
import { type Home, openHome } from "@toolrail/home";
import { requirePerson } from "@toolrail/terminal";
import { type Command, InvalidArgumentError } from "commander";

type McpOptions = {
  printConfig?: boolean;
  caller?: string;
  selection?: string;
  direct?: boolean;
  readOnly?: boolean;
} & Partial<Record<"allow" | "deny" | "confirm" | "unconfirmed", string[]>>;

/** Given many times, or with commas. */
function patterns(list: PatternList) {
  return (text: string, earlier: string[] = []) => {
    const given = text.split(",").map((pattern) => pattern.trim());
    const fault = given.map((pattern) => patternFault(pattern, list)).find(Boolean);
    if (fault) throw new InvalidArgumentError(`A pattern ${fault}.`);
    return [...earlier, ...given];
  };
}

export function addMcpCommand(program: Command, version: string): void {
  program
    .command("mcp")
    .description("serve the catalog to an MCP client on standard input and output")
    .option("--print-config", "print the client configuration to paste")
    .option("--caller <name>", "act as this caller, not local")
    .option("--selection <name>", "offer only this selection from config.yaml")
    .option("--direct", "list the tools under their own names, in place of search and call")
    .option("--read-only", "disable every write")
    .option(
      "--allow <patterns...>",
      "offer only these tools or namespaces; * matches any characters",
      patterns("allow"),
    )
    .option("--deny <patterns...>", "hide and refuse these", patterns("deny"))
    .option(
      "--confirm <patterns...>",
      "also ask a person before these; write stands for all writes",
      patterns("confirm"),
    )
    .option("--unconfirmed <patterns...>", "run these destructive tools without asking", patterns("no_confirm"))
    .action(async ({ printConfig, caller, selection, direct, readOnly, unconfirmed, ...lists }: McpOptions) => {
      if (unconfirmed) requirePerson("--unconfirmed");
      const home = openHome();
      const policy = { ...lists, read_only: readOnly, no_confirm: unconfirmed };
      const refusal =
        (selection !== undefined || direct) && (await whyNotServable(home, { policy, selection }, direct));
      if (refusal) {
        // A client shows a server's standard error, and would take its output for the protocol.
        process.stderr.write(`${refusal.error.code} ${refusal.error.message}. ${refusal.error.next_step}\n`);
        process.exitCode = 1;
        return;
      }
      if (printConfig) {
        process.stdout.write(`${JSON.stringify(clientConfig(home.paths.root), null, 2)}\n`);
        return;
      }
      // Replies are short-lived garbage, for which V8 would let the heap grow to four times what is in use.
      (await import("node:v8")).setFlagsFromString("--heap-growing-percent=20");
      const { serveOverStdio } = await import("@toolrail/mcp-adapter");
      serveOverStdio(home.gateway, { caller, version, policy, selection, direct });
      await reportUnsettled(home, caller);
    });
}

async function whyNotServable({ gateway }: Home, context: Context, direct = false): Promise<Failure | undefined> {
  const found = await gateway.namespaces(context);
  if (!found.ok) return found;
  if (found.data?.length === 0) {
    const message = context.selection
      ? `The selection ${context.selection} matches no tool`
      : "There is no tool to list";
    return failure("INVALID_CONFIG", message, "Run toolrail doctor.");
  }
  const listed = direct && (await (await import("@toolrail/mcp-adapter")).listDirect(gateway, context));
  return listed && !listed.ok ? listed : undefined;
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
