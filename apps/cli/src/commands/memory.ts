import { plural, requirePerson, usageError } from "@toolrail/terminal";
import type { Command } from "commander";
import { memoriesView } from "../views/agent.ts";
import { withAgent } from "../with-home.ts";

export function addMemoryCommands(program: Command): void {
  const memory = program.command("memory").description("list or delete what the agent remembers");
  memory
    .command("list", { isDefault: true })
    .description("show each memory, newest first")
    .option("--caller <name>", "only this caller's")
    .action(({ caller }: { caller?: string }) => withAgent(({ operator }) => operator.memories(caller), memoriesView));

  memory
    .command("delete")
    .description("delete memories for good")
    .argument("[ids...]", "from memory list")
    .option("--all", "every one")
    .option("--caller <name>", "with --all, only this caller's")
    .action((ids: string[], { all = false, caller }: { all?: boolean; caller?: string }) => {
      requirePerson("memory delete");
      if (ids.length > 0 === all) throw usageError("Give either ids or --all", "toolrail memory list shows the ids.");
      return withAgent(
        async ({ operator }) => {
          if (!all) return operator.forget(ids);
          const found = await operator.memories(caller);
          return found.ok ? operator.forget(found.data?.map(({ id }) => id) ?? []) : found;
        },
        ({ deleted }) => [`Deleted ${plural(deleted, "fact")}.`],
      );
    });
}
