import { buffer } from "node:stream/consumers";
import { decodeText, parseJson } from "@toolrail/schema-core";
import { interruption, usageError } from "@toolrail/terminal";
import type { Command } from "commander";
import { confirmWith } from "../person.ts";
import { replyView } from "../views/reply.ts";
import { withHome } from "../with-home.ts";

type CallOptions = { next?: string; select?: string; yes?: boolean; caller?: string };

export function addCallCommands(program: Command): void {
  program
    .command("call")
    .description("call a tool")
    .argument("[tool]")
    .argument("[json]", "the arguments as a JSON object, or - to read them from standard input")
    .option("--select <jmespath>", "keep only this part of the reply")
    .option("--next <token>", "read on from an earlier result")
    .option("--yes", "confirm a destructive call")
    .option("--caller <name>", "act as this caller, not local")
    .action(async (tool: string | undefined, json: string | undefined, { next, select, yes, caller }: CallOptions) => {
      if (next !== undefined) {
        if (tool || select) throw usageError("--next takes no tool and no --select: the token remembers both");
        return withHome(({ gateway }) => gateway.next(next, { caller, signal: interruption() }), replyView);
      }
      if (tool === undefined)
        throw usageError("A tool's name, or --next, is required", "Find one with toolrail search.");
      const args = await readArguments(json);
      const context = { caller, signal: interruption(), confirm: confirmWith(yes) };
      return withHome(({ gateway }) => gateway.call({ tool, args, select }, context), replyView);
    });
}

async function readArguments(json = "{}"): Promise<unknown> {
  const text = json === "-" ? decodeText(await buffer(process.stdin), "standard input") : json;
  try {
    return parseJson(text, BigInt);
  } catch (error) {
    throw usageError(
      `The arguments are not valid JSON: ${(error as Error).message}`,
      `Quote one JSON object, as in '{"id": "1"}'.`,
    );
  }
}
