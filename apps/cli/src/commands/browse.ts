import { wholeNumber } from "@toolrail/terminal";
import type { Command } from "commander";
import { descriptionView, hitsView, listView } from "../views/tools.ts";
import { withHome } from "../with-home.ts";

export function addBrowseCommands(program: Command): void {
  program
    .command("search")
    .description("find tools by saying what you want to do")
    .argument("<query...>")
    .option("--limit <count>", "how many hits, up to 100", wholeNumber, 5)
    .option("--namespace <name>", "look only in this namespace")
    .action((words: string[], options: { limit: number; namespace?: string }) =>
      withHome(({ gateway }) => gateway.search({ query: words.join(" "), ...options }), hitsView),
    );

  program
    .command("list")
    .description("list tools, a page at a time")
    .argument("[namespace]")
    .option("--limit <count>", "how many on a page, up to 100", wholeNumber)
    .action((namespace: string | undefined, { limit }: { limit?: number }) =>
      withHome(({ gateway }) => gateway.list({ namespace, limit }), listView),
    );

  program
    .command("describe")
    .description("show a tool's whole input schema")
    .argument("<tool>")
    .action((tool: string) => withHome(({ gateway }) => gateway.describe(tool), descriptionView));
}
