import { once, setMaxListeners } from "node:events";
import type { ToolError } from "@toolrail/error-shape";
import { type PatternList, patternProblem } from "@toolrail/gateway";
import { openHome } from "@toolrail/home";
import { clean, interruption, output, requirePerson, setV8Flag } from "@toolrail/terminal";
import { type Command, InvalidArgumentError } from "commander";
import { clientConfig } from "../client-config.ts";

type McpOptions = {
  printConfig?: boolean;
  caller?: string;
  selection?: string;
  direct?: boolean;
  readOnly?: boolean;
} & Partial<Record<"allow" | "deny" | "confirm" | "unconfirmed", string[]>>;

/** Returns a parser for a pattern option, which can be repeated or hold a comma-separated list. */
function patterns(list: PatternList) {
  return (text: string, earlier: string[] = []) => {
    const given = text.split(",").map((pattern) => pattern.trim());
    const problem = given.map((pattern) => patternProblem(pattern, list)).find(Boolean);
    if (problem) throw new InvalidArgumentError(`A pattern ${problem}.`);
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
    .action((options: McpOptions) => mcp(options, version));
}

/** Logs to standard error, because the client reads standard output as protocol messages. */
const log = (line: string) => process.stderr.write(`${clean(line)}\n`);

async function mcp(options: McpOptions, version: string): Promise<void> {
  const { printConfig, caller, selection, direct, readOnly, unconfirmed, ...lists } = options;
  if (unconfirmed) requirePerson("--unconfirmed");
  const policy = { ...lists, read_only: readOnly, no_confirm: unconfirmed };
  const home = openHome({
    keepReplyText: true,
    onEvent({ tool, code, write_id }) {
      // Replies are short-lived garbage, for which V8 would let the heap grow to four times what is in use.
      setV8Flag("--heap-growing-percent=50");
      // The client may have gone, and never see the result.
      if (code === "OUTCOME_UNKNOWN") log(`${write_id} (${tool}) is unknown; see toolrail history --unsettled`);
    },
  });
  const stopping = new AbortController();
  // Each write in flight listens to it, and Node warns of a leak at eleven.
  setMaxListeners(0, stopping.signal);
  const opened = await home.mcp({ caller, version, policy, selection, direct, forceSignal: stopping.signal });
  if (!opened.ok) return refuse(opened.error);
  if (printConfig) return output(`${JSON.stringify(clientConfig(home.paths.root, version), null, 2)}\n`);

  const server = opened.data.serve();
  once(interruption(), "abort").then(async () => {
    stopping.abort();
    await server.close();
    process.stdin.destroy();
  });
  for (const line of await opened.data.unsettled()) log(line);
}

function refuse({ code, message, next_step }: ToolError): void {
  log(`${code} ${message}. ${next_step}`);
  process.exitCode = 1;
}
